import assert from "node:assert/strict";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Request } from "#http";
import { compareRanks, Line } from "#queue/line";
import { Scheduler } from "#queue/scheduler";
import { assertScrapesEveryBook } from "./support/bookshop.ts";
import { assertOrder, because, rules } from "./support/rules.ts";

const requestFor = (name) => new Request(`https://shop.test/${name}`);

function enqueue(scheduler, ...names) {
  for (const name of names) scheduler.enqueue(requestFor(name));
  return scheduler;
}

/** Calls `next` so many times, and gives the names of what came out. */
const take = (scheduler, count) =>
  Array.from({ length: count }, () => scheduler.next()?.url.split("/").at(-1));

let arrivals = 0;

function add(line, request) {
  arrivals += 1;
  line.add(request, arrivals);
}

/** Adds a request for each name in `priorities`, which is such as `{ a: 0, b: 1 }`. */
function addTo(line, priorities) {
  for (const [name, priority] of Object.entries(priorities)) {
    add(line, requestFor(name).replace({ priority }));
  }
  return line;
}

const takeFrom = (line, count) =>
  Array.from({ length: count }, () => line.takeFirst()?.url.split("/").at(-1));

/** A copy of the two fields that count. */
const firstOf = ({ first }) => first && { priority: first.priority, arrival: first.arrival };

async function collectGarbage() {
  // A WeakRef holds on to its target until the turn ends.
  await nextTurn();
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
}

/**
 * Calls `step` so many times, and fails once they have used a second. It counts the processor's
 * time, which a busy machine does not stretch, and pauses often, so as not to look like a busy loop.
 */
async function repeatQuickly(count, what, step) {
  const start = process.cpuUsage();
  for (let done = 1; done <= count; done += 1) {
    step();
    // The first steps are each timed, in case a single one is very slow.
    if (done > 500 && done % 500 > 0) continue;
    const { user, system } = process.cpuUsage(start);
    const isInTime = user + system < 1_000_000;
    if (!isInTime) assert.fail(`After a second, only ${done} of ${count} ${what} were done.`);
    await nextTurn();
  }
}

/** Says why an order is wrong, where the order itself shows that. */
function explainOrder(taken) {
  if (taken.join() === "c,b,a") {
    return "Requests are added and removed at the same end, which makes a stack.";
  }
  if (taken.includes(undefined)) {
    return "A member was lost. If you cut an array, set any index into it back as well.";
  }
  return new Set(taken).size < taken.length ? "`next` does not remove what it gives." : undefined;
}

/** Passes so many requests through a Line, all in and then all out, and checks their order. */
async function assertQuickLine(count, priorityCount) {
  const line = new Line();
  const plain = requestFor("a");
  const requests = Array.from({ length: priorityCount }, (_, priority) =>
    plain.replace({ priority }),
  );
  await repeatQuickly(count, "calls of `add`", () => {
    // A prime step, so that the priorities come in no order.
    add(line, requests[(arrivals * 7919) % priorityCount]);
  });
  let previous = { priority: Infinity, arrival: 0 };
  let isInOrder = true;
  await repeatQuickly(count, "rounds of `first` and `takeFirst`", () => {
    const rank = firstOf(line);
    const request = line.takeFirst();
    isInOrder &&= request === requests[rank?.priority] && compareRanks(previous, rank) < 0;
    previous = rank;
  });
  because("Requests are lost or moved when the line is long.", () =>
    assert.ok(isInOrder, "The requests did not come out in order."),
  );
}

rules("Scheduler", (stage, rule) => {
  stage("A queue");

  rule(
    "`size` starts at 0, and each `enqueue` adds 1 to it. Two Schedulers share nothing.",
    {
      cause: "`enqueue` does not store the request where `size` counts.",
      hint: "Give the class a private array. `enqueue` adds to it, and `size` is its length.",
    },
    () => {
      const scheduler = new Scheduler();
      assert.equal(scheduler.size, 0, "The size of a new Scheduler:");
      assert.equal(enqueue(scheduler, "a", "b").size, 2, "The size after two went in:");
      because("The members are kept outside the class, or in a static field.", () =>
        assert.equal(new Scheduler().size, 0, "The size of a second, new Scheduler:"),
      );
    },
  );

  rule(
    "`next` gives the requests in the order that they came: first in, first out.",
    {
      cause: "`next` does not take the member that has waited longest.",
      hint: "`push` and `pop` work at an array's end, and `shift` at its start.",
    },
    () => {
      const taken = take(enqueue(new Scheduler(), "a", "b", "c"), 3);
      because(
        () => explainOrder(taken),
        () => assertOrder(taken, ["a", "b", "c"], "What came out, after a, b and c went in:"),
      );
    },
  );

  rule(
    "Each request that `next` gives takes 1 from `size`.",
    {
      cause: "`size` counts requests that have left, or misses some that are still waiting.",
      hint: "If you keep a count, both methods must change it. If members can be in two places, add up both, and empty the first when they move to the second.",
    },
    () => {
      const scheduler = enqueue(new Scheduler(), "a", "b", "c");
      take(scheduler, 1);
      assert.equal(scheduler.size, 2, "The size after three went in and one came out:");
      assert.equal(enqueue(scheduler, "d").size, 3, "The size after one more went in:");
    },
  );

  rule(
    "With nothing waiting, `next` gives `undefined` and changes nothing. The queue can then be used again.",
    {
      cause: "A count or an index moves although there was nothing to take.",
      hint: "Deal with the empty queue first in `next`. In a linked list, taking the only member must clear both ends.",
    },
    () => {
      const scheduler = enqueue(new Scheduler(), "a");
      assertOrder(take(scheduler, 3), ["a", undefined, undefined], "Three calls, after a went in:");
      assert.equal(scheduler.size, 0, "The size after that:");
      because("Something still points at the old end of the queue, or past it.", () =>
        assertOrder(take(enqueue(scheduler, "b"), 2), ["b", undefined], "Then b went in:"),
      );
    },
  );

  rule(
    "The order holds when calls of `enqueue` and `next` take turns.",
    {
      cause: "A newcomer is put ahead of requests that were already waiting.",
      hint: "If you move members from one place to another, do so only when no older member is still there.",
    },
    () => {
      const scheduler = enqueue(new Scheduler(), "a", "b", "c");
      const taken = take(scheduler, 1);
      taken.push(...take(enqueue(scheduler, "d", "e"), 3));
      taken.push(...take(enqueue(scheduler, "f"), 2));
      const about = "In went a b c, out came one; in went d e, out three; in went f, out two:";
      assertOrder(taken, ["a", "b", "c", "d", "e", "f"], about);
    },
  );

  stage("Any member");

  rule(
    "A request that is enqueued twice waits twice.",
    {
      cause: "The members are kept in a Set, or `enqueue` looks for one that is the same.",
      hint: "Do not compare members. Turning duplicates away is lesson 11's job.",
    },
    () => {
      const scheduler = new Scheduler();
      const request = requestFor("a");
      scheduler.enqueue(request);
      scheduler.enqueue(request);
      assertOrder(take(scheduler, 2), ["a", "a"], "What came out, after a went in twice:");
    },
  );

  rule(
    "Any value can be a member, even 0, `false`, `null`, `undefined` or an array.",
    {
      cause: "A falsy member is taken for the end of the queue, or a member is looked into.",
      hint: "To learn whether the queue is empty, look at a length or a count, and never at a member.",
    },
    () => {
      const members = [0, "", false, null, undefined, [1, 2], "last"];
      const scheduler = new Scheduler();
      for (const member of members) scheduler.enqueue(member);
      assert.equal(scheduler.size, members.length, "The size after seven went in:");
      const taken = members.map(() => scheduler.next());
      assert.deepEqual(taken, members, "What came out:");
      assert.equal(scheduler.size, 0, "The size after all seven came out:");
    },
  );

  stage("A long queue");

  rule(
    "`size`, `enqueue` and `next` take constant time on average: 200,000 requests can go in, or out, within a second, even while two million wait.",
    {
      deadline: 60_000,
      cause: "A call moves or visits every member, as `shift`, `unshift`, `slice` and `splice` do.",
      hint: "`push` and `pop` are quick at any length, and so is following one pointer. Build the queue from one or the other.",
    },
    async () => {
      const scheduler = new Scheduler();
      const count = 200_000;
      const requests = [requestFor("a"), requestFor("b"), requestFor("c")];
      await repeatQuickly(count, "calls of `enqueue` and `size`", () => {
        scheduler.enqueue(requests[scheduler.size % 3]);
      });
      await repeatQuickly(count, "rounds of `next` and `enqueue` on a long queue", () => {
        scheduler.enqueue(scheduler.next());
      });
      let turn = count;
      let isInOrder = true;
      await repeatQuickly(count, "calls of `next`", () => {
        isInOrder &&= scheduler.next() === requests[(turn % count) % 3];
        turn += 1;
      });
      because("Members are lost or moved when the queue is long.", () =>
        assert.ok(isInOrder, "The requests did not come out in the order that they went in."),
      );

      for (let batch = 0; batch < 10; batch += 1) {
        await repeatQuickly(count, "calls of `enqueue`", () => scheduler.enqueue(requests[0]));
      }
      await because(
        "The whole queue is copied every so many calls. Cut only when half of the array is used up.",
        () =>
          repeatQuickly(count, "rounds of `next` and `enqueue`, with two million waiting,", () => {
            scheduler.enqueue(scheduler.next());
          }),
      );
    },
  );

  stage("Letting go");

  rule(
    "The Scheduler lets go of a member as soon as `next` has given it, so that its memory can be freed.",
    {
      deadline: 20_000,
      cause: "An array or a link still refers to a member that has left.",
      hint: "Stepping an index past a member does not remove it. Pop it, overwrite it, or drop its link.",
    },
    async () => {
      const scheduler = enqueue(new Scheduler(), "a", "b", "c", "d", "e");
      const first = new WeakRef(scheduler.next());
      await collectGarbage();
      assert.ok(!first.deref(), "The first of five has left, and is still held in memory.");
      take(scheduler, 3);
      const last = new WeakRef(scheduler.next());
      await collectGarbage();
      assert.ok(!last.deref(), "The last of five has left, and is still held in memory.");
      assert.equal(scheduler.size, 0, "The size after all five came out:");
    },
  );

  rule(
    "Its memory depends on how many are waiting, and not on how many have passed through.",
    {
      deadline: 60_000,
      cause: "An array keeps an empty place for every member that has left.",
      hint: "If an index walks along an array, cut off the used part whenever it is more than half. That is rare enough to stay constant on average.",
    },
    async () => {
      const scheduler = enqueue(new Scheduler(), "a", "b", "c");
      await collectGarbage();
      const before = process.memoryUsage().heapUsed;
      for (let round = 0; round < 100; round += 1) {
        for (let count = 0; count < 10_000; count += 1) scheduler.enqueue(scheduler.next());
        await nextTurn();
      }
      await collectGarbage();
      const megabytes = Math.round((process.memoryUsage().heapUsed - before) / 1e6);
      const about = `${scheduler.size} are waiting, but a million that passed left ${megabytes} MB.`;
      assert.ok(megabytes < 3, about);
    },
  );

  stage("Priorities");

  rule(
    "`compareRanks` puts the higher `priority` first, and of two with one priority, the lower `arrival`.",
    {
      cause: "A subtraction is the wrong way round. A high priority goes first, but a low arrival.",
      hint: "`one.x - other.x` is below 0 when `one` has the lower x. Look at the arrivals only if the priorities are equal.",
    },
    () => {
      const old = { priority: 0, arrival: 1 };
      const young = { priority: 0, arrival: 2 };
      const urgent = { priority: 1, arrival: 3 };
      const signOf = (one, other) => Math.sign(compareRanks(one, other));
      assert.equal(signOf(urgent, old), -1, "The sign, if `one` is newer, with a higher priority:");
      assert.equal(signOf(old, urgent), 1, "The sign, if `one` is older, with a lower priority:");
      assert.equal(signOf(old, young), -1, "The sign, if `one` is older, with the same priority:");
      assert.equal(signOf(young, old), 1, "The sign, if `one` is newer, with the same priority:");
    },
  );

  rule(
    "Requests of one priority leave a Line by `takeFirst` in the order that `add` got them. An empty Line gives `undefined`.",
    {
      cause: "The newest request is taken first, or one is lost.",
      hint: "You have a class that keeps this order already. A Scheduler can hold objects that have a request and its rank.",
    },
    () => {
      assertOrder(takeFrom(new Line(), 1), [undefined], "What came out of a new Line:");
      const taken = takeFrom(addTo(new Line(), { a: 0, b: 0, c: 0 }), 4);
      assertOrder(taken, ["a", "b", "c", undefined], "Four calls, after a, b and c went in:");
    },
  );

  rule(
    "The highest priority goes first. A priority may be any number, such as 10, 0.5 or -1.",
    {
      cause: "The requests leave in the order of arrival, or the lowest priority goes first.",
      hint: "Keep a Map from each priority to a queue of its requests. `Math.max(...map.keys())` is the highest.",
    },
    () => {
      const taken = takeFrom(addTo(new Line(), { a: 0, b: 1, c: 0, d: 1 }), 4);
      const stuck =
        "A priority that has run out still counts as the highest. Forget it once its last request has left.";
      because(
        () => taken.includes(undefined) && stuck,
        () => assertOrder(taken, [..."bdac"], "In went a and c at 0, and b and d at 1:"),
      );
      const line = addTo(new Line(), { a: -2, b: 9, c: -1, d: 10, e: 0.5 });
      because(
        "Priorities are compared as text, as a bare `sort()` does, or the search for the highest begins at 0.",
        () =>
          assertOrder(takeFrom(line, 5), [..."dbeca"], "In went a to e, at -2, 9, -1, 10 and 0.5:"),
      );
    },
  );

  rule(
    "A request's priority is what `priorityInLine` gives for it.",
    {
      cause:
        "`add` reads `request.priority`, which is not the same for a request that is tried again.",
      hint: "Call the starter's `priorityInLine(request)` once, in `add`, and keep the result.",
    },
    () => {
      const line = addTo(new Line(), { a: 0 });
      add(line, requestFor("retry").replace({ priority: 1, retries: 1 }));
      assertOrder(takeFrom(line, 2), ["a", "retry"], "In went a, and then a retry of priority 1:");
    },
  );

  rule(
    "A priority that has run out can be used again, even once the whole Line has been empty.",
    {
      cause:
        "The highest priority is not found afresh, or something still points at a queue's old end.",
      hint: "When you take a priority's last request, forget the priority too.",
    },
    () => {
      const line = addTo(new Line(), { a: 0, b: 0, c: 1 });
      const taken = takeFrom(line, 2);
      taken.push(...takeFrom(addTo(line, { d: 0, e: 1 }), 3));
      taken.push(...takeFrom(addTo(line, { f: 0 }), 2));
      const about = "In went a:0 b:0 c:1, out came two; in d:0 e:1, out three; in f:0, out two:";
      assertOrder(taken, ["c", "a", "e", "b", "d", "f", undefined], about);
    },
  );

  rule(
    "`first` has the `priority` and `arrival` of the request that `takeFirst` would give, or is `undefined`. Reading it changes nothing.",
    {
      cause: "`first` removes the request, or tells of one that a newcomer has overtaken since.",
      hint: "Store the rank beside each request. `next` is no use for looking, so give your Scheduler a method that only looks, or keep each priority's oldest outside its queue.",
    },
    () => {
      const line = new Line();
      assert.equal(line.first, undefined, "`first`, in a new Line:");
      line.add(requestFor("a"), 7);
      line.add(requestFor("b"), 8);
      const a = { priority: 0, arrival: 7 };
      const about = "Two reads, after a arrived as number 7 and b as 8:";
      assert.deepEqual([firstOf(line), firstOf(line)], [a, a], about);
      line.add(requestFor("c").replace({ priority: 1 }), 9);
      const ranks = [{ priority: 1, arrival: 9 }, a, { priority: 0, arrival: 8 }, undefined];
      for (const [taken, rank] of ranks.entries()) {
        assert.deepEqual(firstOf(line), rank, `Then c came at priority 1, and ${taken} left:`);
        line.takeFirst();
      }
    },
  );

  rule(
    "With a few priorities, a Line is quick too: 200,000 requests can go in, or out, within a second.",
    {
      deadline: 60_000,
      cause: "A call sorts, searches or moves all the requests. Keep a queue for each priority.",
      hint: "With a Scheduler for each priority, a call has only the few priorities to search.",
    },
    () => assertQuickLine(200_000, 3),
  );

  rule(
    "Even if each has a priority of its own, 30,000 requests can go in, or out, within a second.",
    {
      harder: true,
      deadline: 60_000,
      cause: "Each call searches or sorts all the priorities.",
      hint:
        "Keep the priorities in a heap, as lesson 02 does its calls. With `import TinyQueue from " +
        '"tinyqueue"`, `new TinyQueue<number>([], compare)` has `push`, `peek` and `pop`.',
    },
    () => assertQuickLine(30_000, 30_000),
  );

  rule(
    "The finished crawler, queueing in your Line or in your Scheduler, scrapes every book of the practice site.",
    {
      cause: "A member is lost or given twice, when the queue is often emptied and filled again.",
      hint: "Follow your fields by hand through: one in, one out, two in, one out, one in, two out.",
    },
    async () => {
      await assertScrapesEveryBook();
      await assertScrapesEveryBook({ queue: new Scheduler() });
    },
  );
});
