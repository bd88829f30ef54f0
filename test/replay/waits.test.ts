import assert from "node:assert/strict";
import { resultOf } from "#cli/replay/model/bars";
import { momentAt } from "#cli/replay/model/moment";
import { totalsOf } from "#cli/replay/model/waits";
import { HttpResponse, Scheduler, sleep } from "crazy-scrapy";
import { suite } from "../support/suite.ts";
import { manyHosts, movedTo, spiderAt, web } from "./crawls.ts";
import { replayOf } from "./reading.ts";

const THREE = ["/a", "/b", "/c"];
const blank = (special = {}) => web({ "/a": "", "/b": "", "/c": "", ...special });
const noRobots = { obeyRobots: false };

suite("What a request waits for, in a replay", (test) => {
  test("a slot, or only the Engine's next step if one is free for it", async () => {
    const { cards, story } = await replayOf(spiderAt(THREE), {
      ...blank(),
      ...noRobots,
      concurrency: 1,
    });
    assert.deepEqual(cards(/\/a leaves/).queue, ["/b: a slot", "/c: a slot"]);
    assert.deepEqual(cards(/\/a arrives/).queue, ["/b: the Engine's next step", "/c: a slot"]);
    assert.match(story("/c")[1], /It has waited 200 ms for a slot\.$/);
  });

  test("the delay, or a Crawl-delay if that is longer", async () => {
    const robots = { "/robots.txt": "User-agent: *\nCrawl-delay: 2" };
    const delayed = await replayOf(spiderAt(THREE), { ...blank(robots), delay: 3000 });
    assert.equal(delayed.cards(/\/a arrives/).queue[0], "/b: the delay (3 s)");
    const asked = await replayOf(spiderAt(THREE), { ...blank(robots), delay: 500 });
    assert.equal(asked.cards(/first fetches/).queue[0], "/b: robots.txt");
    assert.equal(
      asked.cards(/asks for a Crawl-delay of 2 s/).queue[0],
      "/b: the Crawl-delay (2 s)",
    );
    assert.match(
      asked.story("/b")[1],
      /waited 3.9 s for the Crawl-delay and 100 ms for robots.txt\./,
    );
  });

  test("a Retry-After, from the step that tells of it, and a retry's own wait", async () => {
    const settings = (reply) => ({ ...blank({ "/a": [reply, ""] }), ...noRobots, concurrency: 1 });
    const told = await replayOf(
      spiderAt(THREE),
      settings({ status: 429, headers: { "retry-after": "7" } }),
    );
    assert.equal(told.cards(/\/a leaves/).queue[0], "/b: a slot");
    assert.equal(told.cards(/\/a fails/).queue[0], "/b: Retry-After (7 s)");
    const retried = await replayOf(spiderAt(THREE), settings({ status: 500 }));
    assert.deepEqual(retried.cards(/\/c leaves/).queue, ["/a: its retry"]);
  });

  test("a failing host's back-off", async () => {
    const down = web(
      () => ({ status: 500 }),
      () => 10,
    );
    const { cards } = await replayOf(spiderAt(THREE), { ...down, ...noRobots, concurrency: 1 });
    assert.equal(cards(/\/b fails/).queue[0], "/c: a failing host's back-off (50 ms)");
  });

  test("each kind of back-pressure", async () => {
    const limited = await replayOf(spiderAt(THREE), { ...blank(), ...noRobots, pageLimit: 2 });
    assert.deepEqual(limited.cards(/\/b leaves/).queue, [
      "/c: room under pageLimit (back-pressure)",
    ]);

    const paths = Array.from({ length: 110 }, (_none, index) => `/${index}`);
    const settings = () => ({
      ...web(
        () => "",
        () => 1,
      ),
      ...noRobots,
      concurrency: 1,
    });
    const slow = settings();
    const behind = await replayOf(
      spiderAt(paths, { parse: () => sleep(slow.reactor, 5000) }),
      slow,
    );
    assert.match(behind.story("/109")[1], /waited 4.9 s for callbacks to finish \(back-pressure\)/);

    const read = settings();
    async function run(crawler) {
      for await (const _item of crawler.items()) {
        if (crawler.stats.items < 5) await sleep(read.reactor, 1000);
      }
    }
    const unread = await replayOf(spiderAt(paths), read, { run });
    assert.match(unread.story("/109")[1], /s for items to be read \(back-pressure\)/);
  });

  test("with a queue of the user's own, the wait is in the slot", async () => {
    const settings = { ...blank(), ...noRobots, delay: 1000, queue: new Scheduler() };
    const { story, recording } = await replayOf(spiderAt(THREE), settings);
    assert.ok(recording.hasOwnQueue);
    assert.match(story("/c")[1], /takes slot 2\. In the slot it waits 2 s for the delay\.$/);
  });

  test("a robots.txt that is retried and redirected has a bar for each fetch", async () => {
    const robots = { "/robots.txt": [{ status: 503 }, movedTo("/rules")], "/rules": "" };
    const { bars, crawl, name, steps } = await replayOf(spiderAt("/a"), blank(robots));
    const rows = bars.map(
      (bar) => `${resultOf(crawl, bar, 0).mark} ${name(bar.address)} ${bar.of.slot}`,
    );
    assert.deepEqual(rows, ["↻ /robots.txt 0", "→ /robots.txt 0", "✓ /rules 0", "✓ /a 0"]);
    assert.doesNotMatch(steps().join(), /undefined|NaN/);
  });

  test("only a page that a middleware answered is said to come from one", async () => {
    const answerA = (request, next) =>
      request.url.endsWith("/a") ? new HttpResponse(request) : next(request);
    const cached = await replayOf(spiderAt(THREE), { ...blank(), middlewares: [answerA] });
    const fromMiddleware = (replay) => replay.steps().filter((step) => /middleware/.test(step));
    assert.match(
      fromMiddleware(cached).join("\n"),
      /^\/a comes from the cache or another middleware.*$/,
    );
    const addKey = (request, next) =>
      next(request.replace({ url: `${request.url}?key=open-sesame` }));
    const rewritten = await replayOf(spiderAt(THREE), { ...web(() => ""), middlewares: [addKey] });
    assert.deepEqual(fromMiddleware(rewritten), []);
    assert.doesNotMatch(JSON.stringify(rewritten.recording), /sesame/);
  });

  test("over many hosts, every ms of every wait has a cause, and the slots never overflow", async () => {
    const { spider, settings } = manyHosts();
    const { crawl, waits } = await replayOf(spider, settings);
    const causes = new Set();
    for (const one of crawl.tries) {
      const [from, until] = [crawl.timeAt(one.queued), crawl.timeAt(one.taken)];
      const totals = totalsOf(waits.between(one, from, until));
      assert.equal(
        totals.reduce((sum, { time }) => sum + time, 0),
        until - from,
      );
      for (const { cause } of totals) causes.add(cause);
    }
    assert.deepEqual(
      causes,
      new Set(["slot", "delay", "crawlDelay", "retryAfter", "retry", "robots"]),
    );
    const busy = crawl.recording.steps.map((_step, index) => momentAt(crawl, index).slots.size);
    assert.equal(Math.max(...busy), settings.concurrency);
  });
});
