import assert from "node:assert/strict";
import { Engine } from "#engine/engine";
import { HttpResponse, Request } from "#http";
import { Reactor, sleep, virtualClock } from "#loop";
import { isOver, Lookout } from "#stores/redis/lookout";
import { because, rules } from "./support/rules.ts";

const OVER = { waiting: 0, held: 0, isSeeded: true };
const BUSY = { waiting: 0, held: 1, isSeeded: true };

/**
 * Starts a Lookout on a virtual clock, and runs `script`. Each census takes 50 ms, and `answer`
 * gives it from the time at which it was asked for. So by default it asks at 0, 250, 500 and so on.
 */
async function watch(answer, script) {
  const reactor = new Reactor(virtualClock());
  const seen = { asked: [], wakes: [], errors: [] };
  const lookout = new Lookout({
    reactor,
    async takeCensus() {
      const askedAt = reactor.clock.now();
      seen.asked.push(askedAt);
      await sleep(reactor, 50);
      return answer(askedAt);
    },
    wake: () => seen.wakes.push({ at: reactor.clock.now(), mayClose: lookout.mayClose }),
    onError: (error) => seen.errors.push(error.message),
  });
  const until = (time) => sleep(reactor, time - reactor.clock.now());
  lookout.start();
  const running = reactor.run();
  try {
    await script({ lookout, until, ...seen });
  } finally {
    reactor.stop();
    await running;
  }
}

function fail() {
  throw new Error("Redis is away");
}

/** An Engine whose queue is `board`, which stands for Redis. Each trip there takes 5 ms. */
function startWorker(reactor, board, diesAt = Infinity) {
  const isAlive = () => reactor.clock.now() < diesAt;
  let wake = () => {};
  const lookout = new Lookout({
    reactor,
    async takeCensus() {
      await sleep(reactor, 5);
      return { waiting: board.waiting.length, held: board.held.size, isSeeded: board.isSeeded };
    },
    wake: () => wake(),
    onError: () => {},
  });
  function write(change) {
    const endWrite = lookout.noteWrite();
    reactor.callLater(5, () => {
      if (isAlive()) change();
      endWrite();
    });
  }
  const queue = {
    get size() {
      return lookout.mayClose ? 0 : 1;
    },
    open(wakeEngine) {
      wake = wakeEngine;
      board.wakers.push(wakeEngine);
      lookout.start();
    },
    enqueue: (request) => write(() => board.add(request)),
    acknowledge: (request) => write(() => board.held.delete(request)),
    next() {
      const request = isAlive() ? board.waiting.shift() : undefined;
      if (request !== undefined) board.held.add(request);
      return request;
    },
  };
  const engine = new Engine({
    reactor,
    queue,
    concurrency: 1,
    download: (request) => sleep(reactor, 300).then(() => new HttpResponse(request)),
    scrape(request) {
      if (!isAlive()) return;
      board.scraped.push(request.url.split("/").at(-1));
      if (!request.url.endsWith("home")) return;
      for (const name of ["a", "b", "c"]) engine.schedule(new Request(`http://shop.test/${name}`));
    },
  });
  const worker = { closedAt: undefined };
  engine.crawl({ startRequests: () => [] }).addCallback(() => {
    worker.closedAt = reactor.clock.now();
    lookout.stop();
  });
  return worker;
}

/** The home page comes at 100 ms. Its worker dies at 150, and the page comes back at 2,000. */
async function crawlWithADeath() {
  const reactor = new Reactor(virtualClock());
  const board = { waiting: [], held: new Set(), isSeeded: false, wakers: [], scraped: [] };
  board.add = (request) => {
    board.waiting.push(request);
    for (const wake of board.wakers) wake();
  };
  startWorker(reactor, board, 150);
  const survivors = [startWorker(reactor, board), startWorker(reactor, board)];
  const home = new Request("http://shop.test/home");
  reactor.callLater(100, () => {
    board.add(home);
    board.isSeeded = true;
  });
  reactor.callLater(2000, () => {
    board.held.delete(home);
    board.add(home);
  });
  reactor.callLater(10_000, () => reactor.stop());
  await reactor.run();
  return {
    scraped: board.scraped.toSorted((one, other) => one.localeCompare(other)),
    closings: survivors.map((one) => one.closedAt),
  };
}

rules("Lookout", (stage, rule) => {
  stage("One census");

  rule(
    "`isOver` is true for a seeded crawl with nothing waiting and nothing held, and false while a request waits.",
    {
      cause: "`isOver` does not look at `waiting`, or is never true.",
      hint: "A request may wait while every worker is idle, as when its host has a delay.",
    },
    () => {
      assert.equal(isOver(OVER), true, "With nothing left:");
      assert.equal(isOver({ ...OVER, waiting: 1 }), false, "With one request waiting:");
    },
  );

  rule(
    "It is false while any worker holds a request.",
    {
      cause: "The queue is empty, but a page that is held may still give links.",
      hint: "Look at `held` too.",
    },
    () => assert.equal(isOver(BUSY), false, "With none waiting and one held:"),
  );

  rule(
    "It is false before the crawl is seeded.",
    {
      cause: "A crawl that has not begun has the same counts as one that has ended.",
      hint: "Only `isSeeded` tells those two apart.",
    },
    () => assert.equal(isOver({ ...OVER, isSeeded: false }), false, "With no start request yet:"),
  );

  stage("Keeping watch");

  rule(
    "`start()` takes a census at once. `mayClose` is false until the first answer, and then says whether that was over.",
    {
      cause: "`mayClose` does not follow the answer. Before one has come, a worker knows nothing.",
      hint: "Begin with false. `start` cannot await, so let it call an async method of your own.",
    },
    async () => {
      for (const census of [OVER, BUSY]) {
        await watch(
          () => census,
          async ({ lookout, until, asked }) => {
            await until(25);
            assert.deepEqual(asked, [0], "When a census was asked for:");
            assert.equal(lookout.mayClose, false, "mayClose, before the answer:");
            await until(75);
            assert.equal(lookout.mayClose, census === OVER, `After ${JSON.stringify(census)}:`);
          },
        );
      }
    },
  );

  rule(
    "Each time that `mayClose` turns from false to true, it calls `wake()`. More calls do no harm.",
    {
      cause: "An idle Engine is asleep, and looks at `mayClose` only when it is woken.",
      hint: "Set `mayClose` first, and then call `parts.wake()`.",
    },
    () =>
      watch(
        () => OVER,
        async ({ until, wakes }) => {
          await until(75);
          assert.deepEqual(wakes.at(-1), { at: 50, mayClose: true }, "The last call of wake:");
        },
      ),
  );

  rule(
    "It takes the next census `CENSUS_INTERVAL` ms after each answer, whatever that said. The latest answer decides `mayClose`, even while the next census is on its way.",
    {
      cause:
        'It asks only once, or gives up asking after some answer. Even after "over", a request may come from a timer or a listener.',
      hint: "After each answer, use `reactor.callLater(CENSUS_INTERVAL, …)` to look again.",
    },
    () =>
      watch(
        (askedAt) => ([250, 750].includes(askedAt) ? OVER : BUSY),
        async ({ lookout, until, asked, wakes }) => {
          await until(325);
          const atSecondAnswer = lookout.mayClose;
          await until(525);
          const duringThirdCensus = lookout.mayClose;
          await until(575);
          const onABeat = "Count from the answer, or questions pile up while Redis is away.";
          because(
            () => (asked[1] === 200 ? onABeat : undefined),
            () => assert.deepEqual(asked, [0, 250, 500], "Each takes 50 ms. They began at:"),
          );
          because("An earlier answer was kept.", () => {
            assert.equal(atSecondAnswer, true, "mayClose, after busy and then over:");
            assert.equal(lookout.mayClose, false, "mayClose, after busy again:");
          });
          because(
            "`mayClose` is cleared as a census begins. A question is no news: only its answer is.",
            () =>
              assert.equal(duringThirdCensus, true, "After over, with the next census on its way:"),
          );
          await until(825);
          because("`mayClose` turned true a second time, and the Engine was left asleep.", () =>
            assert.equal(wakes.at(-1)?.at, 800, "Over at 300 and 800 ms. The last call of wake:"),
          );
        },
      ),
  );

  rule(
    "After `stop()` it takes no census and does not call `wake`, even for an answer that was on its way.",
    {
      cause: "A timer is still set, or an answer that was on its way carried on the loop.",
      hint: "Keep a flag, and look at it after every wait: for the answer, and for the interval.",
    },
    async () => {
      for (const stopAt of [25, 100]) {
        await watch(
          () => OVER,
          async ({ lookout, until, asked, wakes }) => {
            await until(stopAt);
            lookout.stop();
            await until(1000);
            const lateWakes = wakes.filter(({ at }) => at > stopAt);
            assert.deepEqual(asked, [0], `Stopped at ${stopAt} ms. Censuses began at:`);
            assert.deepEqual(lateWakes, [], `Calls of wake after the stop at ${stopAt} ms:`);
          },
        );
      }
    },
  );

  rule(
    "A census that fails makes `mayClose` false, and its error goes to `onError`. The next is taken as usual.",
    {
      cause: "A failure proves nothing about the crawl, and must not end the loop either.",
      hint: "Put `try` and `catch` around the `await`, and pass on `toError(thrown)`.",
    },
    () =>
      watch(
        (askedAt) => (askedAt === 250 ? fail() : OVER),
        async ({ lookout, until, errors }) => {
          await until(325);
          assert.equal(lookout.mayClose, false, "mayClose, after the failure:");
          assert.deepEqual(errors, ["Redis is away"], "What onError got:");
          await until(575);
          assert.equal(lookout.mayClose, true, "mayClose, after the next answer:");
        },
      ),
  );

  stage("Your own writes");

  rule(
    "`noteWrite()` makes `mayClose` false. It stays so until the write has ended and a new census has been answered.",
    {
      cause: "The last answer is out of date at once, and so is any that comes during the write.",
      hint: "Clear `mayClose` in `noteWrite`, and remember that a write is under way.",
    },
    () =>
      watch(
        () => OVER,
        async ({ lookout, until }) => {
          await until(100);
          const endWrite = lookout.noteWrite();
          assert.equal(lookout.mayClose, false, "mayClose, just after noteWrite:");
          await until(350);
          assert.equal(lookout.mayClose, false, "After an answer that came during the write:");
          endWrite();
          assert.equal(lookout.mayClose, false, "When the write has just ended:");
          await until(575);
          because("A write that has ended still counts.", () => {
            assert.equal(lookout.mayClose, true, "After the next census:");
          });
        },
      ),
  );

  rule(
    "A census that was asked for during a write does not count, even if the write ends before the answer.",
    {
      cause: "Redis may have counted before the write arrived.",
      hint: "Note whether a write is under way when you ask, and not only when the answer comes.",
    },
    () =>
      watch(
        () => OVER,
        async ({ lookout, until }) => {
          await until(240);
          const endWrite = lookout.noteWrite();
          await until(275);
          endWrite();
          await until(325);
          assert.equal(lookout.mayClose, false, "Write 240 to 275 ms, census 250 to 300:");
        },
      ),
  );

  rule(
    "If a write begins while a census is under way, that census does not count either.",
    {
      cause: "A write that began after the question went unnoticed.",
      hint: "Let `noteWrite` leave a mark that only the next question clears.",
    },
    () =>
      watch(
        () => OVER,
        async ({ lookout, until }) => {
          await until(10);
          const endWrite = lookout.noteWrite();
          await until(40);
          endWrite();
          await until(75);
          assert.equal(lookout.mayClose, false, "Census 0 to 50 ms, write 10 to 40:");
          await until(325);
          because("The mark is never cleared.", () => {
            assert.equal(lookout.mayClose, true, "After the next census:");
          });
        },
      ),
  );

  rule(
    "Three Engines share a queue, each with your Lookout. One dies holding the home page. The others scrape every page, and both close.",
    {
      cause: "A worker closed while the dead one held the page, or never closed.",
      hint: "Each Lookout must keep its own state, in its fields.",
    },
    async () => {
      const { scraped, closings } = await crawlWithADeath();
      assert.deepEqual(scraped, ["a", "b", "c", "home"], "The pages that were scraped:");
      const areInTime = closings.map((time) => time > 2900 && time < 3500);
      assert.deepEqual(areInTime, [true, true], `All ended at 2.9 s. Closed: ${closings.join()}`);
    },
  );

  stage("Hardening");

  rule(
    "Writes may overlap. No census counts until the last has ended.",
    {
      harder: true,
      cause: "The end of one write was taken for the end of all.",
      hint: "Count the writes that are under way.",
    },
    () =>
      watch(
        () => OVER,
        async ({ lookout, until }) => {
          await until(100);
          const endFirst = lookout.noteWrite();
          const endSecond = lookout.noteWrite();
          endFirst();
          await until(325);
          assert.equal(lookout.mayClose, false, "With the second write still under way:");
          endSecond();
          await until(575);
          assert.equal(lookout.mayClose, true, "After both, and a new census:");
        },
      ),
  );

  rule(
    "Closing the connection makes the last census fail. So once stopped, it does not call `onError`.",
    {
      harder: true,
      cause: "A failure that came after the stop was reported.",
      hint: "Look at your flag in the `catch` too.",
    },
    () =>
      watch(fail, async ({ lookout, until, errors }) => {
        await until(25);
        lookout.stop();
        await until(500);
        assert.deepEqual(errors, [], "What onError got:");
      }),
  );
});
