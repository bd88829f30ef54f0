import assert from "node:assert/strict";
import { Request } from "#http";
import { Reactor, sleep, virtualClock } from "#loop";
import { HostQueue } from "#queue/host-queue";
import { Hosts } from "#queue/hosts";
import { assertScrapesEveryBook } from "./support/bookshop.ts";
import { assertOrder, assertTimeline, because, rules } from "./support/rules.ts";
import { runUntil } from "./support/running.ts";

/** "a1" is a page of the host a.test. */
const urlOf = (name) => `http://${name[0]}.test/${name}`;
const nameOf = (request) => request?.url?.split("/").at(-1);

/** An open queue, with the named requests in it, and ways to work it by name. */
function createQueue(names, delay = 0, startTime = 1000) {
  const clock = virtualClock(startTime);
  const reactor = new Reactor(clock);
  const hosts = new Hosts(clock, delay);
  const { onHoldEnded } = hosts;
  const isHookSet = () => hosts.onHoldEnded !== onHoldEnded;
  const engine = { wake() {} };
  const queue = new HostQueue(reactor, hosts);
  queue.open(() => engine.wake());
  const requests = new Map();

  function add(name, options) {
    requests.set(name, new Request(urlOf(name), options));
    queue.enqueue(requests.get(name));
  }
  /** Calls `next()` that many times, or until it gives nothing, and gives the names. */
  function take(most = 20) {
    const taken = [];
    while (taken.length < most) {
      const request = queue.next();
      if (request === undefined) break;
      taken.push(nameOf(request));
    }
    return taken;
  }
  const release = (name) => queue.release(requests.get(name));
  const host = (letter) => hosts.of(urlOf(letter));

  for (const name of names) add(name);
  return { clock, reactor, hosts, engine, queue, add, take, release, host, isHookSet };
}

/** Plays the Engine until time 9,000. Gives when each request came out, and when `wake` was called. */
async function playEngine({ clock, reactor, engine, take, host }, begin = () => {}) {
  const times = {};
  const wakes = [];
  function step() {
    for (const name of take()) {
      times[name] = clock.now();
      host(name).noteStart();
    }
  }
  engine.wake = () => {
    wakes.push(clock.now());
    if (wakes.length <= 500) reactor.callLater(0, step);
  };
  begin();
  step();
  await runUntil(reactor, "time 9,000", sleep(reactor, 8000));
  return { times, wakes };
}

rules("Many hosts", (stage, rule) => {
  stage("One host");
  rule(
    "On one host, `next()` gives the requests oldest first, however many are in flight, and then undefined. `size` counts those that it has yet to give.",
    {
      cause:
        "Take from the front of the line. A host that has the queue to itself may have any number in flight.",
      hint: "Keep a Map from `hosts.of(request.url)` to a record with an array. Add at its back, and take from its front.",
    },
    () => {
      const { queue, take, add } = createQueue(["a1", "a2", "a3"]);
      const cause =
        "`size` goes up in `enqueue`, and down when `next` gives a request. The crawl stays open while it is above 0.";
      because(cause, () => assert.equal(queue.size, 3, "`size`, after three were enqueued:"));
      assertOrder(take(), ["a1", "a2", "a3"], "What came out:");
      because(cause, () => assert.equal(queue.size, 0, "`size`, after all three came out:"));
      add("a4");
      assertOrder(take(), ["a4"], "What came out after one more was enqueued:");
    },
  );

  stage("Sharing the slots");
  rule(
    "A request is in flight once `next()` has given it. Of the hosts with a request waiting, `next()` picks the one with the fewest requests in flight.",
    {
      cause: "Count each host's requests as `next` gives them, and pick the lowest count.",
      hint: "Give each host's record a count. In `next`, look through the records, skip those with an empty line, and keep the best so far.",
    },
    () => {
      const { take, add } = createQueue(["a1", "a2", "a3", "a4"]);
      take(3);
      for (const name of ["b1", "b2"]) add(name);
      assertOrder(take(1), ["b1"], "With three of a.test in flight, and none of b.test:");
      assertOrder(take(1), ["b2"], "With three of a.test in flight, and one of b.test:");
      because("A host whose line is empty was picked. Skip it.", () =>
        assertOrder(take(), ["a4"], "When only a.test has a request left:"),
      );
    },
  );
  rule(
    "`release(request)` ends that request's time in flight. It does not change `size`.",
    {
      cause: "`release` must take one off the count of that request's host.",
      hint: "Find the record as `enqueue` does, by `hosts.of(request.url)`. Keep a record while it has requests in flight, even if its line is empty.",
    },
    () => {
      const { queue, take, add, release } = createQueue(["a1", "a2", "b1", "b2", "b3"]);
      take();
      for (const name of ["a3", "b4", "b5", "b6"]) add(name);
      release("b1");
      release("b2");
      because("The request left `size` when `next` gave it.", () =>
        assert.equal(queue.size, 4, "`size`, with four waiting:"),
      );
      assertOrder(take(1), ["b4"], "With two of a.test in flight, and one of b.test's three:");
      take(1);
      add("a4");
      release("a1");
      release("a2");
      assert.equal(take(1)[0]?.[0], "a", "The host that goes when all its own are released:");
    },
  );
  rule(
    "Between hosts with equally many in flight, the one whose first waiting request is the oldest goes.",
    {
      cause: "A tie is settled by the order of the Map, and not by the age of the requests.",
      hint: "Number the requests as they join a line, with one counter for all hosts. The clock will not do, since many join in the same ms.",
    },
    () => {
      const { take } = createQueue(["a1", "b1", "c1", "c2", "a2", "b2"]);
      assertOrder(take(), ["a1", "b1", "c1", "c2", "a2", "b2"], "With none released:");
    },
  );

  stage("Only when ready");
  rule(
    "A host whose `readyAt` is still to come is passed over. Its requests still count in `size`.",
    {
      cause: "Compare `host.readyAt` with the clock in each call of `next`, since it may change.",
      hint: "Skip such a host and go on to the others. If none is left, give undefined.",
    },
    () => {
      const { clock, queue, take, host } = createQueue(["a1", "b1"]);
      host("a").pauseFor(500);
      assertOrder(take(), ["b1"], "At 1,000, with a.test paused until 1,500:");
      because("`size` goes down only when a request is given out.", () =>
        assert.equal(queue.size, 1, "`size`, while a1 waits:"),
      );
      clock.jumpTo(1500);
      because("A host is ready at exactly its `readyAt`.", () =>
        assertOrder(take(), ["a1"], "At 1,500:"),
      );
    },
  );
  rule(
    "A host that `isHeld` is passed over too, until its hold ends. It need not have a request in flight.",
    {
      cause: "A hold is no part of `readyAt`, so ask `host.isHeld` as well.",
      hint: "Skip a held host as you skip one with an empty line.",
    },
    async () => {
      const { take, add, release, host } = createQueue(["a1", "a2", "b1", "b2"]);
      function assertAfterHold(expected, about) {
        because("The host is still passed over after its hold has ended.", () =>
          assertOrder(take(), expected, about),
        );
      }
      take(1);
      await host("a").holdDuring(async () => {
        assertOrder(take(), ["b1", "b2"], "While a1 holds a.test:");
      });
      assertAfterHold(["a2"], "After the hold:");

      add("c1");
      await host("c").holdDuring(async () => {
        assertOrder(take(), [], "While c.test is held, with c1 waiting and none in flight:");
      });
      assertAfterHold(["c1"], "After the hold of c.test, which had none in flight:");

      await host("d").holdDuring(async () => {
        add("d1");
        assertOrder(take(), [], "When d1 is enqueued while d.test is held:");
      });
      assertAfterHold(["d1"], "After the hold during which d1 was enqueued:");

      add("d2");
      await host("d").holdDuring(async () => {
        release("d1");
        assertOrder(take(), [], "When d1 is released while d.test is held:");
      });
      assertAfterHold(["d2"], "After the hold during which d1 was released:");
    },
  );
  rule(
    "After `next()` gives a request, its host's next one may go one `gap` later at the earliest, even if nobody has called `noteStart()` yet. A host's first request waits for no gap.",
    {
      cause:
        "The Host has not heard of the first request yet, so it still says that it is ready. Keep the time yourself.",
      hint: "Store when you last gave one out, at first `-Infinity`. The host is ready at the later of that plus `host.gap`, and `host.readyAt`.",
    },
    () => {
      const { clock, take, host } = createQueue(["a1", "a2", "a3", "b1"], 100);
      assertOrder(take(), ["a1", "b1"], "At 1,000, with a gap of 100:");
      because("Only the throttle calls `noteStart()`. It would now wait for a whole gap.", () =>
        assert.ok(host("a").readyAt <= 1000, "The queue has changed the Host's `readyAt`."),
      );
      clock.jumpTo(1099);
      assertOrder(take(), [], "At 1,099:");
      clock.jumpTo(1100);
      because("The wait is over after exactly one gap.", () =>
        assertOrder(take(), ["a2"], "At 1,100:"),
      );
      const atZero = createQueue(["a1"], 100, 0);
      because(
        "A host that has had no request is ready at once. A clock may start at 0, so let the time of the last one begin as `-Infinity`.",
        () => assertOrder(atZero.take(), ["a1"], "At time 0, with a gap of 100:"),
      );
    },
  );

  stage("Waking the Engine");
  rule(
    "When `next()` gives nothing because hosts must wait, a timer calls the `wake` that `open` was given, just when the first of those hosts is ready.",
    {
      cause:
        "The timer is for the earliest time of all the hosts that have a request waiting. `callLater` takes a length of time, so subtract the present.",
      hint: "While you look through the hosts, keep the earliest time of those that are not ready. Set no timer if there is none.",
    },
    async () => {
      const world = createQueue(["a1", "a2", "b1", "b2"], 100);
      world.host("a").pauseFor(700);
      world.host("b").pauseFor(250);
      const { times, wakes } = await playEngine(world);
      because("Nothing called `wake`, so the Engine never asked again.", () =>
        assert.ok(wakes.length > 0, "Four requests were left in the queue."),
      );
      because("It wakes again and again. Set one timer, for a host with a request waiting.", () =>
        assert.ok(wakes.length <= 20, "`wake` was called over 20 times, for four requests."),
      );
      const expected = { b1: 1250, b2: 1350, a1: 1700, a2: 1800 };
      assertTimeline(times, expected, "With a gap of 100, and pauses until 1,250 and 1,700:");
    },
  );
  rule(
    "When a hold ends, `wake` is called.",
    {
      cause: "No timer can know when a hold ends. The Host tells you, by `hosts.onHoldEnded`.",
      hint: "In `open`, put `wake` into `hosts.onHoldEnded`.",
    },
    async () => {
      const world = createQueue(["a1", "a2"]);
      world.take(1);
      const hold = () => void world.host("a").holdDuring(() => sleep(world.reactor, 333));
      const { times, wakes } = await playEngine(world, hold);
      because("A held host sets a timer, again and again. Leave it out of the earliest time.", () =>
        assert.ok(wakes.length <= 20, "`wake` was called over 20 times, for one hold."),
      );
      function cause() {
        if (!world.isHookSet()) return undefined;
        if (wakes.includes(1333)) return "`wake` was called, but `next` then passed the host over.";
        return "`hosts.onHoldEnded` is set, but does not call the `wake` that `open` was given. The constructor does not have that one yet.";
      }
      because(cause, () => assertTimeline(times, { a2: 1333 }, "With a.test held until 1,333:"));
    },
  );
  rule(
    "With your queue and `delay: 100`, the finished crawler scrapes every book of the practice site.",
    {
      cause: "A request was lost, or the queue kept one and did not wake the Engine for it.",
      hint: "`npm run mine 20` draws five small crawls. Compare them with the lesson's.",
    },
    () => assertScrapesEveryBook({ delay: 100 }),
  );

  stage("Hardening");
  rule(
    "A request whose `notBefore` is still to come counts in `size` at once, and holds up no other. At that time it joins the back of its line, and `wake` is called.",
    {
      harder: true,
      cause: "Until its `notBefore`, keep it out of the line, in a timer of its own.",
      hint: "In `enqueue`, subtract the present from `notBefore`. If that is above 0, let `callLater` do the joining.",
    },
    async () => {
      const world = createQueue([]);
      const { times, wakes } = await playEngine(world, () => {
        world.add("a1", { notBefore: 1500 });
        world.add("a2");
        because("Count it now, or the crawl may close before the retry.", () =>
          assert.equal(world.queue.size, 2, "`size`, with a retry and one other request:"),
        );
      });
      const isForgotten = wakes.length === 0 && times.a1 === undefined && times.a2 === 1000;
      because(
        () => (isForgotten ? "The timer that adds the retry must also call `wake`." : undefined),
        () => assertTimeline(times, { a1: 1500, a2: 1000 }, "With a1 not before 1,500:"),
      );
      because("The retry was counted twice, or never taken off.", () =>
        assert.equal(world.queue.size, 0, "`size`, at the end:"),
      );
    },
  );
  rule(
    "However often `next()` gives nothing, only one timer for the hosts is left set.",
    {
      harder: true,
      cause: "Each call of `next` sets another timer, and all of them fire.",
      hint: "Keep the Timer that `callLater` gives, and cancel it before you set another.",
    },
    async () => {
      const world = createQueue(["a1"]);
      world.host("a").pauseFor(500);
      const { wakes } = await playEngine(world, () => {
        for (let count = 0; count < 5; count += 1) world.take();
      });
      assert.deepEqual(wakes, [1500], "The times of `wake`, after six calls of `next()`:");
    },
  );
  rule(
    "After a `release`, only the Host's `readyAt` counts. So a request that a middleware answered, with no `noteStart()`, costs no delay.",
    {
      harder: true,
      cause: "The time at which the request was given out still counts after its release.",
      hint: "In `release`, set that time back to `-Infinity`.",
    },
    () => {
      const { take, release, host } = createQueue(["a1", "a2", "a3"], 100);
      take();
      release("a1");
      assertOrder(take(), ["a2"], "After a1 was released, and never sent:");
      host("a").noteStart();
      release("a2");
      because("This one was sent, so `host.readyAt` is still to come.", () =>
        assertOrder(take(), [], "After a2 was sent and released:"),
      );
    },
  );
  rule(
    "A higher `priority` goes first in its line, and counts before age between hosts with equally many in flight. It may be negative.",
    {
      harder: true,
      cause: "Compare by the count in flight, then by priority, and only then by age.",
      hint: "Lesson 08's `Line` keeps one host's requests in this order. Settle a tie between hosts with `compareRanks`, on the `first` of their lines.",
    },
    () => {
      const one = createQueue([]);
      const priorities = { a1: -1, a2: 0, a3: 1, a4: 2, a5: 1, a6: 0 };
      for (const [name, priority] of Object.entries(priorities)) one.add(name, { priority });
      const expected = ["a4", "a3", "a5", "a2", "a6", "a1"];
      assertOrder(one.take(), expected, "With the priorities -1, 0, 1, 2, 1 and 0:");
      const two = createQueue(["a1", "b1"]);
      for (const name of ["b2", "b3"]) two.add(name, { priority: 1 });
      assertOrder(two.take(), ["b2", "a1", "b3", "b1"], "With priority 1 for b2 and b3:");
    },
  );
  rule(
    "A request with `retries` above 0 never jumps the line: its priority counts as 0 at most.",
    {
      harder: true,
      cause: "A retry keeps a high priority, so an outage would use up its tries within seconds.",
      hint: "Work out the priority once, as the request joins its line, and store it beside the request.",
    },
    () => {
      const { take, add } = createQueue(["a1"]);
      add("a2", { priority: -1, retries: 1 });
      add("a3", { priority: 5, retries: 1 });
      assertOrder(take(), ["a1", "a3", "a2"], "With a2 a retry of priority -1, and a3 one of 5:");
    },
  );
  rule(
    "`next()` does not look at every host. With 2,000 hosts, ready or not, `readyAt` is read at most 50 times a request on average.",
    {
      harder: true,
      cause: "`next` looks through all the hosts, so a crawl of many takes quadratic time.",
      hint: "Few hosts have anything in flight, so look through only those. Keep the others in two heaps: the waiting ones by time, and the ready ones by their first request. Check each entry as it comes out, and keep held hosts in a Set.",
    },
    () => {
      const { clock, hosts, queue } = createQueue([], 100);
      const most = 50 * 4000;
      let looks = 0;
      for (let index = 0; index < 4000; index += 1) {
        const url = `http://host-${index % 2000}.test/${index}`;
        const host = hosts.of(url);
        function get() {
          looks += 1;
          assert.ok(looks <= most, "`readyAt` was read over 200,000 times for 4,000 requests.");
          return Reflect.get(Object.getPrototypeOf(host), "readyAt", host);
        }
        Object.defineProperty(host, "readyAt", { get, configurable: true });
        queue.enqueue(new Request(url));
      }
      for (const time of [1000, 1100]) {
        clock.jumpTo(time);
        for (let count = 0; count < 2000; count += 1) {
          const request = queue.next();
          assert.ok(request, `At ${time}, only ${count} of the 2,000 hosts gave a request.`);
          hosts.of(request.url).noteStart();
          queue.release(request);
        }
      }
    },
  );
});
