import assert from "node:assert/strict";
import { createHook } from "node:async_hooks";
import { setTimeout as realSleep } from "node:timers/promises";
import { virtualClock } from "#loop/clock";
import { Reactor, sleep } from "#loop/reactor";
import { assertScrapesEveryBook } from "./support/bookshop.ts";
import { waitFor } from "./support/deadline.ts";
import { printedBy, settle, throwing } from "./support/observe.ts";
import { assertOrder, assertTimeline, because, rules } from "./support/rules.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

/** Real time that stands at 0 until `start()`, so that a busy machine cannot reorder the calls. */
function stopwatch(speed = 1) {
  let startedAt;
  return {
    start: () => void (startedAt = performance.now()),
    now: () => (startedAt === undefined ? 0 : (performance.now() - startedAt) * speed),
  };
}

/** A Reactor, and a way to schedule actions that note their name in `log` and time in `times`. */
function createReactor(clock = stopwatch()) {
  const reactor = new Reactor(clock);
  const log = [];
  const times = {};

  function note(name) {
    log.push(name);
    times[name] = clock.now();
    if (log.length > 100) reactor.stop();
  }

  function run() {
    clock.start?.();
    return waitFor("run() to resolve. An action should have called stop().", reactor.run());
  }

  function runFor(ms) {
    reactor.callLater(ms, () => reactor.stop());
    return run();
  }

  const noteLater = (delay, name) => reactor.callLater(delay, () => note(name));
  return { reactor, log, times, note, noteLater, run, runFor };
}

/** How many of Node's timers and immediates are set while `action` runs. */
async function timersSetDuring(action) {
  let count = 0;
  function init(_id, type) {
    if (type === "Timeout" || type === "Immediate") count += 1;
  }
  const hook = createHook({ init }).enable();
  try {
    await action();
  } finally {
    hook.disable();
  }
  return count;
}

const liveTimers = () =>
  process.getActiveResourcesInfo().filter((name) => name === "Timeout").length;

function assertFewTimers(count) {
  assert.ok(count <= 10, `In that short wait, the loop set a timer ${count} times.`);
}

/** Starts the loop and lets it fall asleep. `running` is the promise that `run` gave. */
async function startSleeping(reactor) {
  const running = reactor.run();
  await Promise.race([running, realSleep(10).then(settle)]);
  return { running };
}

/** Whether a timer of Node's fires while an action keeps scheduling itself by way of `repeat`. */
async function letsTimerIn(repeat) {
  const reactor = new Reactor();
  let hasFired = false;
  let turns = 0;
  const again = () => reactor.callLater(0, action);
  function action() {
    if (turns === 0) setTimeout(() => (hasFired = true), 1);
    turns += 1;
    if (hasFired || turns > 50_000) reactor.stop();
    else repeat(again);
  }
  again();
  await waitFor("run() to resolve", reactor.run());
  return hasFired;
}

rules("Reactor", (stage, rule) => {
  stage("A list of calls");
  rule(
    "`callLater` only writes the call down. Until `run`, no action runs, even with a delay of 0.",
    {
      cause: "`callLater` calls the action, or gives it to `setTimeout`. Only `run` may call it.",
      hint: "Push the action on to an array, and return `{ cancel() {} }` for now.",
    },
    async () => {
      const { log, noteLater } = createReactor();
      noteLater(0, "action");
      await realSleep(5);
      assert.deepEqual(log, [], "The actions that ran before run():");
    },
  );

  rule(
    "`stop` sets `isStopped`, and calls each function in `onStop`.",
    {
      cause: "`stop` leaves out one of the two.",
      hint: "`onStop` is a Set of functions. Go through it with `for … of`.",
    },
    () => {
      const { reactor, log, note } = createReactor();
      reactor.onStop.add(() => note("first")).add(() => note("second"));
      reactor.stop();
      assert.equal(reactor.isStopped, true, "isStopped:");
      assertOrder(log, ["first", "second"], "The functions of onStop that were called:");
    },
  );

  rule(
    "`run` runs each action once, and resolves when one of them has called `stop`. A call that an action adds goes behind those that are due already.",
    {
      cause:
        "The loop does not take the calls in the order of adding, or does not end at `isStopped`.",
      hint: "While the Reactor is not stopped, remove the first call from the array and run it.",
    },
    async () => {
      const { reactor, log, note, noteLater, run } = createReactor();
      reactor.callLater(0, () => {
        note("first");
        noteLater(0, "added by first");
        reactor.callLater(0, () => reactor.stop());
      });
      noteLater(0, "second");
      await run();
      const expected = ["first", "second", "added by first"];
      because(
        () => (log.length > 3 ? "A call that has run is still in the list." : undefined),
        () => assertOrder(log.slice(0, 4), expected, "The actions that ran:"),
      );
    },
  );

  rule(
    "After `stop`, no other action starts, not even one that is due.",
    {
      cause: "The loop runs several calls without looking at `isStopped` between them.",
      hint: "Run one call a turn, so that the loop's own condition is checked before each.",
    },
    async () => {
      const { reactor, log, noteLater, run } = createReactor();
      reactor.callLater(0, () => reactor.stop());
      noteLater(0, "due");
      await run();
      await settle();
      assert.deepEqual(log, [], "The actions that ran after stop():");
    },
  );

  rule(
    "If an action throws, its error is printed, and the other actions still run.",
    {
      cause: "The action is called directly, and not through `runGuarded`.",
      hint: "`runGuarded(action)` does the catching and the printing.",
    },
    async () => {
      const { reactor, log, noteLater, runFor } = createReactor();
      reactor.callLater(0, throwing(new Error("Thrown on purpose by an action")));
      noteLater(0, "next");
      assert.match(await printedBy(() => runFor(0)), /Thrown on purpose/);
      assert.deepEqual(log, ["next"], "The actions that ran after the throw:");
    },
  );

  rule(
    "`callLater` gives an object whose `cancel()` keeps the action from running. Once the action has started, `cancel()` does nothing.",
    {
      cause: "`cancel` does not remove or mark its own call, or the loop runs a marked call.",
      hint: "Make each call an object. Then `cancel` can filter it out of the array, or mark it.",
    },
    async () => {
      const { reactor, log, noteLater, run } = createReactor();
      noteLater(0, "cancelled before run").cancel();
      const first = noteLater(0, "first");
      reactor.callLater(0, () => {
        due.cancel();
        first.cancel();
        reactor.callLater(0, () => reactor.stop());
      });
      const due = noteLater(0, "cancelled by an action");
      noteLater(0, "last");
      await run();
      const lost =
        "Cancelling a call that had run removed another. `indexOf` gives -1 for it, and " +
        "`splice(-1, 1)` removes the last entry.";
      because(
        () => (log.includes("last") ? undefined : lost),
        () => assertOrder(log, ["first", "last"], "The actions that ran:"),
      );

      const second = createReactor();
      const own = second.reactor.callLater(0, () => own.cancel());
      second.noteLater(0, "next");
      await second.runFor(0);
      because("The loop removed the wrong call. Remove a call before you run it, not after.", () =>
        assertOrder(second.log, ["next"], "What ran after an action that cancelled its own call:"),
      );
    },
  );

  stage("Sleeping");
  rule(
    "A call falls due `delay` ms after its `callLater`. Calls run earliest first, and those with the same time run in the order in which they were added.",
    {
      cause: "The calls run in the order in which they were added, whatever their times.",
      hint: "Store `this.clock.now() + delay` with each call. `sort` keeps equal entries in order.",
    },
    async () => {
      const { log, noteLater, runFor } = createReactor();
      const same = ["a", "b", "c", "d", "e"].map((name) => `${name} (delay 10)`);
      noteLater(20, "late (delay 20)");
      for (const name of same) noteLater(10, name);
      noteLater(5, "early (delay 5)");
      await runFor(30);
      const isByTime = log[0] === "early (delay 5)" && log.at(-1) === "late (delay 20)";
      because(
        () => (isByTime ? "Calls with the same time do not keep their order." : undefined),
        () =>
          assertOrder(
            log,
            ["early (delay 5)", ...same, "late (delay 20)"],
            "The actions that ran:",
          ),
      );
    },
  );

  rule(
    "An action never runs before its time by `this.clock`, even if a timer of Node's fires early.",
    {
      cause: "The loop runs a call without looking at the clock, or looks at another clock.",
      hint: "After a sleep, go back to the top of the loop. Run a call only if its time has come.",
    },
    async () => {
      // Against a clock at half speed, every timer fires early.
      const { reactor, times, note, run } = createReactor(stopwatch(0.5));
      let due;
      function second() {
        note("second");
        reactor.stop();
      }
      reactor.callLater(20, () => {
        note("first");
        due = reactor.clock.now() + 20;
        reactor.callLater(20, second);
      });
      await run();
      assert.ok(times.first >= 20, `A call for 20 ms ran at ${Math.floor(times.first)} ms.`);
      because("A delay counts from its `callLater`, and not from the start of the loop.", () =>
        assert.ok(times.second >= due, "A call that an action added ran before its time."),
      );
    },
  );

  rule(
    "Until the next call is due, the loop sleeps on one timer. It neither spins nor wakes every few ms to look.",
    {
      cause: "The loop wakes again and again to look at the clock.",
      hint: "Await a promise that a `setTimeout` resolves. Set it to the time that is left.",
    },
    async () => {
      const { reactor, log, note, run } = createReactor();
      reactor.callLater(0, () => {
        setImmediate(() => note("Node had a turn"));
        reactor.callLater(200, () => reactor.stop());
      });
      const count = await timersSetDuring(run);
      because("The loop spins, or awaits only promises, so Node never got a turn.", () =>
        assert.deepEqual(log, ["Node had a turn"], "During a wait of 200 ms:"),
      );
      assertFewTimers(count);
    },
  );

  stage("Waking");
  rule(
    "With no calls, `run` does not end. It sleeps until it is woken.",
    {
      cause: "The loop ends when the list is empty. Only `stop` may end it.",
      hint: "With an empty list, await a promise and set no timer for it.",
    },
    async () => {
      const reactor = new Reactor();
      let state;
      const count = await timersSetDuring(async () => {
        state = await Promise.race([reactor.run().then(() => "ended"), realSleep(200, "asleep")]);
      });
      reactor.stop();
      assert.equal(state, "asleep", "The loop, 200 ms after run():");
      const polls =
        "The loop keeps waking to look. Note that Node fires a timer of `Infinity` after 1 ms.";
      because(polls, () => assertFewTimers(count));
    },
  );

  rule(
    "`callLater` wakes a sleeping loop, so that the new call runs on time.",
    {
      cause: "The loop slept on. Nothing resolves the promise that it is waiting for.",
      hint: "Keep the `resolve` of the current sleep in a field, and call it from `callLater`.",
    },
    async () => {
      const reactor = new Reactor();
      const addCall = () => new Promise((resolve) => reactor.callLater(0, resolve));
      await startSleeping(reactor);
      await waitFor("a call that was added while the loop slept with no calls", addCall());
      reactor.callLater(MINUTE, () => {});
      await realSleep(10);
      await waitFor("a call that was added while the loop slept for a minute", addCall());
      reactor.stop();
    },
  );

  rule(
    "`stop` wakes a sleeping loop, so that `run` resolves. The call that it was sleeping for does not run.",
    {
      cause: "`stop` does not end the sleep.",
      hint: "Wake the loop in the same way as `callLater` does.",
    },
    async () => {
      const { reactor, log, noteLater } = createReactor(performance);
      noteLater(MINUTE, "in a minute");
      const { running } = await startSleeping(reactor);
      reactor.stop();
      await waitFor("run() to resolve, after a stop() while the loop slept", running);
      because("After a sleep, the loop runs the call without looking again.", () =>
        assert.deepEqual(log, [], "The actions that ran:"),
      );
    },
  );

  rule(
    "A sleep that is cut short leaves no timer behind, so the program can end after `stop`.",
    {
      cause: "Nothing calls `clearTimeout` when a sleep ends early.",
      hint: "Keep what `setTimeout` gives, and clear it on the line after the `await`.",
    },
    async () => {
      const before = liveTimers();
      const reactor = new Reactor();
      reactor.callLater(MINUTE, () => {});
      const { running } = await startSleeping(reactor);
      reactor.callLater(0, () => {});
      await realSleep(10);
      reactor.stop();
      await running;
      await settle();
      assert.equal(Math.max(0, liveTimers() - before), 0, "The timers that are left:");
    },
  );

  stage("The virtual clock");
  rule(
    "If the clock has `jumpTo`, the loop jumps to the time of the next call instead of sleeping. With no calls, it sleeps as before.",
    {
      cause: "The loop sleeps in real time, or does not jump to the earliest call's time.",
      hint: "`jumpTo` takes the time to go to, and not the length of the wait.",
    },
    async () => {
      const { reactor, times, noteLater } = createReactor(virtualClock());
      noteLater(3 * MINUTE, "late");
      reactor.callLater(MINUTE, () => noteLater(MINUTE, "early"));
      const reached = new Promise((resolve) => reactor.callLater(HOUR, resolve));
      const running = reactor.run();
      await waitFor("an hour to pass on the virtual clock", Promise.race([reached, running]));
      await realSleep(10);
      reactor.stop();
      assertTimeline(times, { early: 2 * MINUTE, late: 3 * MINUTE }, "When the actions ran:");
      because("With no calls there is no time to jump to.", () =>
        assert.equal(reactor.clock.now(), HOUR, "The clock, some time after the last call:"),
      );
    },
  );

  rule(
    "`sleep(reactor, ms)` gives a promise that a call on the Reactor resolves, `ms` later.",
    {
      cause: "`sleep` uses a timer of Node's, and not `reactor.callLater`.",
      hint: "Make a new promise, whose `resolve` is the call's action.",
    },
    async () => {
      const { reactor, log, note } = createReactor(virtualClock());
      const sleeping = sleep(reactor, HOUR).then(() => note(reactor.clock.now()));
      await waitFor("sleep() to resolve", Promise.race([sleeping, reactor.run()]));
      reactor.stop();
      assert.deepEqual(log, [HOUR], "The time at which a sleep of one hour ended:");
    },
  );

  rule(
    "Before a jump, the loop waits for a `setImmediate`, so that promises can finish their work. If they add an earlier call, it jumps only to that. If they call `stop`, it does not jump.",
    {
      cause:
        "The clock jumped while a promise had work left, or to a time that was chosen before " +
        "that work added its call.",
      hint: "Await a `setImmediate`, as step 4 shows, and only then look which call is the earliest.",
    },
    async () => {
      const { reactor, times, note, runFor } = createReactor(virtualClock());
      async function work() {
        for (const name of ["first", "second", "third"]) {
          for (let step = 0; step < 200; step += 1) await Promise.resolve();
          await sleep(reactor, 100);
          note(name);
        }
      }
      void work();
      await runFor(1000);
      await settle();
      const about = "An async function sleeps for 100 ms three times. A stop is due at 1000 ms:";
      assertTimeline(times, { first: 100, second: 200, third: 300 }, about);

      const stopped = createReactor(virtualClock());
      async function stopSoon() {
        await sleep(stopped.reactor, 100);
        for (let step = 0; step < 200; step += 1) await Promise.resolve();
        stopped.reactor.stop();
      }
      void stopSoon();
      await stopped.runFor(MINUTE);
      await settle();
      because("The clock jumped after `stop`. Look at `isStopped` again after the wait.", () =>
        assert.equal(stopped.reactor.clock.now(), 100, "The clock, after a stop at 100 ms:"),
      );
    },
  );

  rule(
    "The finished crawler, running on your Reactor, scrapes every book of the practice site.",
    {
      deadline: 15_000,
      cause: "A call is lost or runs twice when actions add and cancel calls during the loop.",
      hint: "Keep no index or copy of the list across an action or an `await`. Look at it afresh.",
    },
    () => assertScrapesEveryBook(),
  );

  stage("Hardening");
  rule(
    "Node's own timers still fire, even if some call is always due.",
    {
      harder: true,
      cause: "While calls are due the loop never sleeps, so Node gets no turn.",
      hint: "Await a `setImmediate` on every turn, or count the turns and do so now and then.",
    },
    async () => {
      const problem = "A timer of 1 ms did not fire while an action scheduled itself 50,000 times.";
      assert.ok(await letsTimerIn((again) => again()), problem);
      const hasFired = await letsTimerIn((again) => void Promise.resolve().then(again));
      because("Each sleep was cut short by a promise, before Node had its turn.", () =>
        assert.ok(hasFired, problem),
      );
    },
  );

  rule(
    "A negative delay counts as 0.",
    {
      harder: true,
      cause: "A call with a time in the past goes ahead of those that were due already.",
      hint: "Raise the delay to 0 before you add it to the time.",
    },
    async () => {
      const { log, noteLater, runFor } = createReactor();
      noteLater(0, "delay 0");
      noteLater(-5, "delay -5");
      await runFor(0);
      assertOrder(log, ["delay 0", "delay -5"], "The actions that ran:");
    },
  );

  rule(
    "The loop holds a timer whenever it sleeps, which keeps the program alive. That is so with no calls, and with one that is too far off for `setTimeout`, at 2 ** 31 ms or more.",
    {
      harder: true,
      cause: "The loop sleeps with no timer, or sets one so long that Node fires it after 1 ms.",
      hint: "Never sleep for longer than some limit, such as a day. Use that with no calls, too.",
    },
    async () => {
      const before = liveTimers();
      const reactor = new Reactor();
      await startSleeping(reactor);
      assert.equal(liveTimers() - before, 1, "The timers that a loop with no calls holds:");
      reactor.callLater(2 ** 32, () => {});
      assertFewTimers(await timersSetDuring(() => realSleep(100)));
      reactor.stop();
    },
  );

  rule(
    "Adding 30,000 calls in any order, and running them, takes under two seconds of computing.",
    {
      harder: true,
      deadline: 60_000,
      cause: "Each call sorts or searches the whole list.",
      hint:
        "Find a call's place by binary search, or use a heap. With `import TinyQueue from " +
        '"tinyqueue"`, `new TinyQueue<Call>([], compare)` has `push`, `peek` and `pop`.',
    },
    async () => {
      const { reactor, runFor } = createReactor(virtualClock());
      const before = process.cpuUsage();
      const isInTime = () => process.cpuUsage(before).user / 1000 < 2000;
      let count = 0;
      function action() {
        count += 1;
        if (count % 100 === 0 && !isInTime()) reactor.stop();
      }
      for (let index = 0; index < 30_000; index += 1) {
        reactor.callLater((index * 7919) % 1000, action);
        if (index % 100 !== 0) continue;
        // Without these breaks, the runner would take a slow list for a loop that never ends.
        await new Promise((resolve) => setImmediate(resolve));
        assert.ok(isInTime(), `After two seconds, only ${index} calls had been added.`);
      }
      await runFor(1000);
      assert.ok(isInTime(), `After two seconds, only ${count} calls had run.`);
      assert.equal(count, 30_000, "The actions that ran:");
    },
  );
});
