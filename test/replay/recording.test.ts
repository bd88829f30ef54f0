import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { verdictOnCut } from "#cli/replay/model/verdict";
import { LIMITS } from "#cli/replay/record/notebook";
import { Recorder } from "#cli/replay/record/recorder";
import { recordReplay } from "#cli/replay/save";
import { Crawler, Engine, Events, HttpResponse, Request, Scheduler, Spider } from "crazy-scrapy";
import Bookshop from "../../lessons/support/examples/bookshop.ts";
import { SITE, virtualSite } from "../../lessons/support/practice.ts";
import { makeFolder } from "../command/support.ts";
import { runProgram } from "../support/program.ts";
import { suite } from "../support/suite.ts";
import { largeSite, linksTo, manyHosts, pageOf, record, SHOP, spiderAt, web } from "./crawls.ts";
import { read, replayOf } from "./reading.ts";

const SLOW = { deadline: 60_000 };
const onSite = () => ({ ...virtualSite(), logLevel: "silent" });

suite("The recording", (test) => {
  test(
    "agrees with the stats, and stops growing with the items",
    async () => {
      const spider = new Bookshop(SITE);
      spider.parseStartUrl = () => Array.from({ length: 8000 }, () => ({}));
      const { recording, stats } = await record(spider, onSite());
      const total = (kind) =>
        recording.steps.reduce(
          (sum, step) => sum + (step.kind === kind ? (step.count ?? 1) : 0),
          0,
        );
      assert.deepEqual(["queued", "arrived", "done", "redirected", "item", "dropped"].map(total), [
        stats.scheduled,
        stats.responses,
        stats.responses,
        stats.redirects,
        stats.items,
        stats.drops.duplicate,
      ]);
      assert.ok(recording.steps.length < 5200);
    },
    SLOW,
  );

  test("has nothing left in any place at the close of lesson 18's crawl", async () => {
    const { cards, story } = await replayOf(new Bookshop(SITE), onSite());
    assert.deepEqual(cards(/close deferred fires/), { queue: [], slots: [], callbacks: [] });
    assert.deepEqual(cards(/parseBook gives an item from \/book\/candle/).callbacks, [
      "/book/candle",
    ]);
    assert.match(
      story("/book/twain")[0],
      /rules\[1\] \(allow: \/\\\/book\\\/\/, callback parseBook\)/,
    );
    assert.match(story("/book/twain").at(-1), /redirects \(301\) to \/book\/roughing/);
  });

  test("does not change the crawl", async () => {
    async function slotsTaken(isRecorded) {
      const { spider, settings } = manyHosts();
      const crawler = new Crawler(spider, settings);
      const heard = [];
      crawler.events.on("slotTaken", ({ url }, slot) =>
        heard.push([url, slot, settings.reactor.clock.now()]),
      );
      if (isRecorded) new Recorder(crawler.engine);
      return [await crawler.crawl(), heard];
    }
    assert.deepEqual(await slotsTaken(true), await slotsTaken(false));
  });

  test(
    "keeps every URL after steps have begun to be shared",
    async () => {
      const hrefs = Array.from({ length: 6000 }, (_none, index) => `http://away.test/${index}`);
      const spider = spiderAt("/", { allowedDomains: "shop.test" });
      const replay = await replayOf(spider, web({ "/": linksTo(...hrefs) }));
      assert.ok(replay.recording.steps.length < 5100);
      assert.match(replay.verdict(hrefs.at(-1)), /^Off-site/);
    },
    SLOW,
  );

  test(
    "ends at each of its limits, says so, and claims nothing of what came later",
    async () => {
      const cases = {
        steps: "300 steps",
        links: "300 links",
        characters: "300 characters of text",
      };
      for (const [name, words] of Object.entries(cases)) {
        const { spider, settings } = largeSite(300);
        const replay = await replayOf(spider, settings, { limits: { ...LIMITS, [name]: 300 } });
        assert.equal(
          replay.steps().at(-1),
          `The recording ends here, at its limit of ${words}. The crawl went on.`,
        );
        assert.deepEqual(
          [replay.recording.totals.pages, replay.recording.totals.reason],
          [300, "finished"],
        );
        const held = replay.steps().filter((step) => step.includes(" arrives ")).length;
        assert.match(
          verdictOnCut(replay.crawl),
          new RegExp(`${words}.*: ${held} of its 300 pages`),
        );
        assert.match(replay.verdict(`${SHOP}/orphan`), /may have reached it later/);
        const fates = new Set(replay.files.map(({ finding }) => finding.fate));
        assert.ok(!fates.has("leftOver") && !fates.has("duplicate"), [...fates].join());
      }
    },
    SLOW,
  );

  test("holds no header, no URL's password, and no value of an item", async () => {
    const headers = { "x-api-key": "hunter2-key", cookie: "sid=hunter2-sid" };
    const startRequests = () => [
      new Request("http://me:hunter2@shop.test/", { headers }),
      new Request(`${SHOP}/refused`, { headers }),
    ];
    function* parse({ request }) {
      yield { token: "hunter2" };
      const login = request.headers.get("authorization");
      throw new Error(`No luck at http://me:hunter2@shop.test/ with hunter2-sid and ${login}`);
    }
    function refuse(request, next) {
      if (request.url.endsWith("/refused"))
        throw new Error(`Bad key ${request.headers.get("x-api-key")}`);
      return next(request);
    }
    const settings = {
      ...web({ "/": linksTo("http://you:hunter2@away.test/") }),
      middlewares: [refuse],
    };
    const replay = await replayOf(spiderAt("/", { startRequests, parse }), settings);
    assert.doesNotMatch(
      JSON.stringify(replay.recording),
      new RegExp(`hunter2|${btoa("me:hunter2")}`),
    );
    assert.match(replay.verdict("/refused"), /Bad key …/);
    assert.match(replay.verdict("http://you:hunter2@away.test/"), /^Not followed/);
  });

  test("follows requests that a queue rebuilds, keeps, or had from before", async () => {
    const stored = new Scheduler();
    stored.enqueue(new Request(`${SHOP}/earlier`));
    const queue = {
      enqueue: (request) => request.url.endsWith("/theirs") || stored.enqueue(request.replace()),
      next: () => stored.next(),
      get size() {
        return stored.size;
      },
    };
    const pages = { "/": linksTo("/a", "/theirs"), "/a": [{ status: 503 }, ""], "/earlier": "" };
    const replay = await replayOf(spiderAt("/"), { ...web(pages), queue });
    assert.equal(replay.recording.requests.length, 4);
    assert.match(replay.story("/a").join(" "), /asked for it on \/\..*503.*gives an item/);
    assert.match(replay.story("/earlier")[0], /an earlier run, or by another worker/);
    assert.match(replay.verdict("/theirs"), /never gave it out here/);
  });

  test("tells requests for one URL apart, in whatever order they leave the queue", async () => {
    const callbacks = [function first() {}, function second() {}, function third() {}];
    const startRequests = () =>
      callbacks.map(
        (callback, index) => new Request(SHOP, { callback, dontFilter: true, priority: index % 2 }),
      );
    const { steps } = await replayOf(spiderAt("/", { startRequests }), {
      ...web({ "/": "" }),
      concurrency: 1,
    });
    assert.deepEqual(
      steps()
        .join()
        .match(/(?<=goes to )\w+/g),
      ["second", "first", "third"],
    );
  });

  test(
    "of a job, which schedules links only after their callback, and of its next run",
    async () => {
      const job = join(makeFolder(), "job");
      const pages = { "/": linksTo("/a", "/b"), "/a": linksTo("/"), "/b": "" };
      const download = async (request) =>
        new HttpResponse(request, {
          body: Buffer.from(pages[new URL(request.url).pathname] ?? ""),
        });
      const run = (pageLimit) =>
        replayOf(spiderAt("/"), { download, job, pageLimit, logLevel: "silent" });
      const first = await run(1);
      assert.equal(first.story("/a")[0], "/a joins the queue. parse asked for it on /.");
      assert.ok(first.steps().includes("parse is done with /: 1 item, 2 requests."));
      const second = await run(Infinity);
      assert.match(second.story("/a")[0], /by an earlier run/);
      assert.match(second.verdict("/"), /^Duplicate: .*from an earlier run/);
    },
    SLOW,
  );

  test("of an Engine on its own tells of a throw, and of a crawl that never closes", async () => {
    const { reactor, download } = web({ "/a": "" });
    const engine = new Engine({
      reactor,
      concurrency: 1,
      events: new Events(),
      download: (request) =>
        request.url.endsWith("/a") ? download(request) : new Promise(() => {}),
      scrape: () => assert.fail("A bug"),
    });
    const recorder = new Recorder(engine);
    void engine.crawl(spiderAt(["/a", "/b"]));
    reactor.callLater(1000, () => reactor.stop());
    await reactor.run();
    const replay = read(recorder.finish());
    assert.match(replay.verdict("/a"), /^Spider threw: .*A bug/);
    assert.match(
      replay.verdict("/b"),
      /still in its slot when the program ended. The close deferred never/,
    );
    assert.deepEqual(replay.cards(replay.crawl.length).callbacks, []);
  });
});

suite("The replay's file", (test) => {
  test(
    "replaces an earlier replay, and nothing else",
    () => {
      const folder = makeFolder({ "mine.html": "precious" });
      const { engine } = new Crawler(new Spider());
      mkdirSync(join(folder, "folder.html"));
      assert.throws(() => recordReplay(engine, join(folder, "mine.html")), /is no replay/);
      assert.throws(() => recordReplay(engine, join(folder, "folder.html")), /is no replay/);
      assert.throws(() => recordReplay(engine, join(folder, "spider.ts")), /\.html/);
      for (const _ of [1, 2]) recordReplay(engine, join(folder, "crawl.html"))();
      assert.match(readFileSync(join(folder, "crawl.html"), "utf8"), /^<!doctype html>/);
    },
    SLOW,
  );

  test(
    "holds the recording as it is, and no markup of the crawl's",
    async () => {
      const { spider, settings } = largeSite(200);
      const { recording } = await record(
        Object.assign(spider, { name: "</script><!--" }),
        settings,
      );
      const [, data] = pageOf(recording).match(/id="recording">([^<]*)<\/script>\n$/);
      assert.deepEqual(JSON.parse(data), recording);
    },
    SLOW,
  );

  test(
    "is refused in one line by a lesson, before it prints anything",
    async () => {
      for (const words of [["--replay", "foo"], ["--replay"]]) {
        const { code, stdout, stderr } = await runProgram("lessons/10.ts", words, {
          timeout: 25_000,
        });
        assert.deepEqual([code, stdout], [1, ""]);
        assert.match(stderr, /^error: .*\.html\.\n$/);
      }
    },
    SLOW,
  );
});
