import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Request } from "#http";
import { Scheduler } from "#queue/scheduler";
import { DurableQueue } from "#stores/durable-queue";
import { assertScrapesEveryBook, crawlBookshop } from "./support/bookshop.ts";
import { assertOrder, because, rules } from "./support/rules.ts";

const requestFor = (name) => new Request(`https://shop.test/${name}`);
const nameOf = (request) => request?.url.split("/").at(-1);
const take = (queue, count) => Array.from({ length: count }, () => queue.next());

/** A shelf that holds names, so it gives new Requests, as a disk does. It lists them as a disk might. */
class TestShelf {
  constructor(leftOver = []) {
    this.names = new Map(leftOver);
    this.deleted = [];
  }

  *entries() {
    for (const [id, name] of this.names) yield { id, request: requestFor(name) };
  }

  put(id, request) {
    this.names.set(id, nameOf(request));
  }

  delete(id) {
    this.deleted.push(id);
    this.names.delete(id);
  }

  /** The names, lowest number first. */
  get holds() {
    return [...this.names].sort(([one], [other]) => one - other).map(([, name]) => name);
  }
}

function queueWith(names, shelf = new TestShelf(), inner = new Scheduler()) {
  const queue = new DurableQueue(inner, shelf);
  for (const name of names) queue.enqueue(requestFor(name));
  return { queue, shelf };
}

/** Numbers with gaps, in the order of their text. */
const leftOver = () =>
  new TestShelf([
    [10, "c"],
    [2, "a"],
    [4, "b"],
  ]);

rules("DurableQueue", (stage, rule) => {
  stage("A wrapper");

  rule(
    "Requests go into the inner queue, and come out as the inner queue gives them. `size` is its size.",
    {
      cause: "The order is your own, and not the inner queue's.",
      hint: "Keep `inner` in a field. `enqueue`, `next` and `size` each begin as one line that uses it.",
    },
    () => {
      const stack = [];
      const inner = {
        enqueue: (request) => stack.push(request),
        next: () => stack.pop(),
        get size() {
          return stack.length;
        },
      };
      const { queue } = queueWith("abc", new TestShelf(), inner);
      assert.equal(queue.size, 3, "The size after three went in:");
      const taken = take(queue, 4).map(nameOf);
      assertOrder(
        taken,
        ["c", "b", "a", undefined],
        "Four calls, with a stack as the inner queue:",
      );
      because(
        "`size` also counts the requests that are under way. The Engine counts those itself.",
        () => assert.equal(queue.size, 0, "The size after all three came out:"),
      );
    },
  );

  rule(
    "`open`, `release` and `acknowledge` are passed on to the inner queue, if it has them.",
    {
      cause:
        "The inner queue misses a call. The host queue needs `open` to wake the Engine, and `release` to count what is in flight.",
      hint: "The three are optional in a Queue. `object.method?.(argument)` calls a method only if it is there.",
    },
    () => {
      const calls = [];
      const inner = Object.assign(new Scheduler(), {
        open: (wake) => wake(),
        release: (request) => calls.push(`release ${nameOf(request)}`),
        acknowledge: (request) => calls.push(`acknowledge ${nameOf(request)}`),
      });
      function useOnce({ queue }) {
        queue.open(() => calls.push("open"));
        const request = queue.next();
        queue.release(request);
        queue.acknowledge(request);
      }
      useOnce(queueWith("a", new TestShelf(), inner));
      assertOrder(calls, ["open", "release a", "acknowledge a"], "What the inner queue heard:");
      because("These three methods are optional, and a Scheduler has none of them.", () =>
        useOnce(queueWith("a")),
      );
    },
  );

  stage("The shelf");

  rule(
    "`enqueue` puts the request on the shelf, under a higher number than the one before.",
    {
      cause:
        "Nothing is put, or two requests get the same number, and the second replaces the first.",
      hint: "Keep a counter that only goes up. A size will not do, since it also goes down.",
    },
    () => {
      const { queue, shelf } = queueWith("ab");
      assertOrder(shelf.holds, ["a", "b"], "On the shelf, by number, after a and b went in:");
      queue.next();
      queue.enqueue(requestFor("c"));
      const last = shelf.holds.slice(-2);
      assertOrder(last, ["b", "c"], "The two highest, after a came out and c went in:");
    },
  );

  rule(
    "A request stays on the shelf after `next`, and after `release`.",
    {
      cause: "The request is forgotten too early.",
      hint: "Neither method needs the shelf at all.",
    },
    () => {
      const { queue, shelf } = queueWith("ab");
      const request = queue.next();
      because("`next` deletes the request, so a crash during its download would lose it.", () =>
        assertOrder(shelf.holds, ["a", "b"], "On the shelf, after `next` gave a:"),
      );
      queue.release(request);
      because("`release` deletes the request, though its callback has yet to run.", () =>
        assertOrder(shelf.holds, ["a", "b"], "On the shelf, after a left its slot:"),
      );
    },
  );

  rule(
    "`acknowledge` deletes that request from the shelf, and no other. Requests are acknowledged in any order, and two may have one URL.",
    {
      cause: "Nothing is deleted, or the oldest request is, whichever was acknowledged.",
      hint: "Remember each request's number when you put it. A `Map` can have the Request itself as its key.",
    },
    () => {
      const { queue, shelf } = queueWith("abc");
      const [, b, c] = take(queue, 3);
      queue.acknowledge(b);
      assertOrder(shelf.holds, ["a", "c"], "On the shelf, after b was acknowledged:");
      queue.acknowledge(c);
      queue.enqueue(requestFor("d"));
      assertOrder(shelf.holds, ["a", "d"], "Then c was acknowledged, and d went in:");

      const twins = queueWith("aba");
      twins.queue.acknowledge(twins.queue.next());
      because("A request is known by its URL. But a retry has the URL of the try before it.", () =>
        assertOrder(
          twins.shelf.holds,
          ["b", "a"],
          "In went a, b and a, and the first was acknowledged:",
        ),
      );
    },
  );

  rule(
    "Acknowledging a request a second time, or one that was never queued, deletes nothing. You need not pass such a call on.",
    {
      cause:
        "`delete` is called though the request has no number, or with one that it no longer has.",
      hint: "Forget the number as you delete it, and return early if there is none. Take care: 0 may be a number.",
    },
    () => {
      const { queue, shelf } = queueWith("ab");
      const request = queue.next();
      for (const one of [request, request, requestFor("b")]) queue.acknowledge(one);
      assert.equal(shelf.deleted.length, 1, "Calls of `delete`, after a twice and a stranger:");
    },
  );

  stage("After a crash");

  rule(
    "A new DurableQueue queues all that is on the shelf, lowest number first.",
    {
      cause:
        "The constructor does not queue the entries, or does not sort them: they come in no particular order.",
      hint: "Spread `entries()` into an array, and sort that with a function that subtracts two numbers.",
    },
    () => {
      const { queue } = queueWith("", leftOver());
      const taken = take(queue, 4).map(nameOf);
      because(
        () =>
          taken[0] === "c" &&
          "The entries come in no particular order, and are not sorted, or are sorted as text, in which 10 comes before 2.",
        () =>
          assertOrder(
            taken,
            ["a", "b", "c", undefined],
            "The shelf had c as 10, a as 2 and b as 4:",
          ),
      );
    },
  );

  rule(
    "Such a request keeps its number, and is deleted when it is acknowledged.",
    {
      cause: "The numbers of the requests that were left over are not remembered.",
      hint: "The constructor does all that `enqueue` does, except to choose a number and to put. A helper can hold what they share.",
    },
    () => {
      const { queue, shelf } = queueWith("", leftOver());
      because(
        "The constructor calls `enqueue`, which stores each request again under a new number.",
        () =>
          assert.deepEqual(
            Object.fromEntries(shelf.names),
            { 2: "a", 4: "b", 10: "c" },
            "The shelf, after the constructor:",
          ),
      );
      queue.acknowledge(queue.next());
      assertOrder(shelf.holds, ["b", "c"], "On the shelf, after a was acknowledged:");
    },
  );

  rule(
    "A new request's number is higher than any that was on the shelf.",
    {
      cause:
        "The counter starts afresh, or at the count of entries. But acknowledgements leave gaps among the numbers.",
      hint: "Let the constructor set your counter from the highest number that it finds.",
    },
    () => {
      const { shelf } = queueWith("de", leftOver());
      assertOrder(
        shelf.holds,
        [..."abcde"],
        "a, b and c were left as 2, 4 and 10, and d and e went in:",
      );
    },
  );

  rule(
    "On your queue, a real job that is stopped with pages under way goes on, and ends with every book of the practice site. (Our code around your queue removes the repeats.)",
    {
      deadline: 30_000,
      cause: "A request is lost or comes twice, from one run to the next.",
      hint: "Follow one request by hand through `enqueue`, `next`, a crash, the constructor, `next` and `acknowledge`.",
    },
    async () => {
      const job = mkdtempSync(join(tmpdir(), "exercise-23-"));
      process.on("exit", () => rmSync(job, { recursive: true, force: true }));
      // These two runs end at their limit, which `crawlBookshop` takes for a failure.
      for (const pageLimit of [5, 12])
        await Promise.allSettled([crawlBookshop({ job, pageLimit })]);
      await assertScrapesEveryBook({ job });
    },
  );

  stage("Hardening");

  rule(
    "One Request object that is queued twice is on the shelf twice, and each acknowledgement deletes one of the two.",
    {
      harder: true,
      cause:
        "The request's second number takes the place of its first, which is then never deleted.",
      hint: "Keep a list of numbers for each request.",
    },
    () => {
      const { queue, shelf } = queueWith("");
      const request = requestFor("a");
      queue.enqueue(request);
      queue.enqueue(request);
      queue.acknowledge(queue.next());
      assertOrder(shelf.holds, ["a"], "On the shelf, after one acknowledgement:");
      queue.acknowledge(queue.next());
      assertOrder(shelf.holds, [], "On the shelf, after both acknowledgements:");
    },
  );

  rule(
    "If `put` throws, so does `enqueue`, and the request is not queued.",
    {
      harder: true,
      cause: "The request joins the inner queue before it is on the shelf.",
      hint: "Do first what may fail.",
    },
    () => {
      const { queue, shelf } = queueWith("");
      shelf.put = () => {
        throw new Error("Cannot store it");
      };
      assert.throws(() => queue.enqueue(requestFor("a")), /Cannot store it/);
      assert.equal(queue.size, 0, "The size after the shelf refused a request:");
    },
  );

  rule(
    "The queue lets go of a request once it is acknowledged, so that its memory can be freed.",
    {
      harder: true,
      deadline: 20_000,
      cause: "A Map or a list still refers to the request.",
      hint: "Delete the request's entry once it has no number left.",
    },
    async () => {
      const { queue } = queueWith("ab");
      const first = new WeakRef(queue.next());
      queue.acknowledge(first.deref());
      // A WeakRef holds on to its target until the turn ends.
      await nextTurn();
      setFlagsFromString("--expose-gc");
      runInNewContext("gc")();
      assert.ok(!first.deref(), "a was acknowledged, and is still held in memory.");
      assert.equal(queue.size, 1, "The size:");
    },
  );
});
