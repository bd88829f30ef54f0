import assert from "node:assert/strict";
import { DownloadError, Request, sleep } from "crazy-scrapy";
import {
  crawlVirtually,
  endlessSite,
  finish,
  followAll,
  linksTo,
  redirectTo,
  SHOP,
  spiderWith,
  virtualCrawler,
} from "../faults/support.ts";
import { suite } from "../support/suite.ts";

const CALLBACKS = {
  plain: (outputs) => () => outputs,
  async: (outputs) => async () => outputs,
  generator: (outputs) =>
    function* () {
      yield* outputs;
    },
  "async generator": (outputs) =>
    async function* () {
      yield outputs;
    },
};

const MIXED_SITE = {
  "/": linksTo("/", "/moved", "/gone", "/busy", "http://blog.test/"),
  "/moved": redirectTo("/new"),
  "/new": linksTo("/deep"),
  "/gone": { status: 404 },
  "/busy": { status: 503 },
};

function mixedCrawler() {
  const spider = spiderWith({ parse: followAll, allowedDomains: "shop.test" });
  return virtualCrawler(spider, (path) => MIXED_SITE[path], { depthLimit: 1, logLevel: "silent" });
}

const startingWith = (options) => spiderWith({ startRequests: () => [new Request(SHOP, options)] });

suite("Crawler", (test) => {
  for (const [form, giving] of Object.entries(CALLBACKS)) {
    test(`a callback or errback may be ${form}`, async () => {
      const handler = giving([{ title: "Emma" }, undefined, new Request(`${SHOP}/next`)]);
      for (const status of [200, 404]) {
        const spider = startingWith({ callback: handler, errback: handler });
        const { items } = await crawlVirtually(spider, (path) => (path === "/" ? { status } : ""));
        assert.deepEqual(items, [{ title: "Emma" }, { url: `${SHOP}/next` }]);
      }
    });
  }

  test("a callback gets the spider as this, the response and cbKwargs", async () => {
    function callback({ meta }, cbKwargs) {
      return { name: this.name, ...meta, ...cbKwargs };
    }
    const { items } = await crawlVirtually(startingWith({ callback, cbKwargs: { page: 2 } }));
    assert.deepEqual(items, [{ name: "Spider", depth: 0, page: 2 }]);
  });

  test("an errback gets the request, and the response if there was one", async () => {
    const errback = (error) => ({
      seen: [error instanceof DownloadError, error.request.url, error.response?.status],
    });
    const seenOn = async (answer) =>
      (await crawlVirtually(startingWith({ errback }), answer)).items[0].seen;
    assert.deepEqual(await seenOn(() => ({ status: 404 })), [true, `${SHOP}/`, 404]);
    assert.deepEqual(await seenOn(() => assert.fail("No route")), [true, `${SHOP}/`, undefined]);
  });

  test("an endless, async startRequests is pulled only as slots free up", async () => {
    let pulled = 0;
    async function* startRequests() {
      for (;;) yield new Request(`${SHOP}/${(pulled += 1)}`);
    }
    const { stats } = await crawlVirtually(spiderWith({ startRequests }), undefined, {
      pageLimit: 20,
    });
    assert.equal(stats.responses, 20);
    assert.ok(pulled <= 25, `${pulled} were pulled`);
  });

  test("crawl() runs once, and resolves to the stats", async () => {
    const crawler = mixedCrawler();
    const [stats] = await Promise.all([crawler.crawl(), crawler.crawl()]);
    const counts = { scheduled: 5, responses: 2, redirects: 1, leftOver: 0, items: 2, errors: 2 };
    const causes = {
      errorsByCause: { "status 404": 1, "status 503": 1 },
      drops: { duplicate: 1, offsite: 1, depth: 1 },
    };
    assert.deepEqual(stats, { reason: "finished", cacheHits: 0, ...counts, ...causes });
    await assert.rejects(crawler.items().next(), /Make a new Crawler/);
  });

  test("events report each step of each request", async () => {
    const crawler = mixedCrawler();
    const steps = {};
    for (const name of [
      "scheduled",
      "dropped",
      "slotTaken",
      "retried",
      "slotFreed",
      "response",
      "item",
      "failed",
    ]) {
      crawler.events.on(name, ({ url }) => (steps[url] ??= []).push(name));
    }
    await crawler.crawl();
    assert.equal(steps[`${SHOP}/new`].join(" "), "scheduled slotTaken slotFreed response item");
    assert.equal(
      steps[`${SHOP}/busy`].join(" "),
      "scheduled slotTaken retried slotFreed slotTaken retried slotFreed slotTaken slotFreed failed",
    );
    assert.equal(steps[`${SHOP}/deep`].join(" "), "dropped");
  });

  test("a listener that throws is reported, and changes nothing", async () => {
    const crawler = mixedCrawler();
    for (const name of ["slotTaken", "item", "closed"])
      crawler.events.on(name, () => assert.fail("A mistake"));
    const { stats, log } = await finish(crawler);
    assert.deepEqual(stats, await mixedCrawler().crawl());
    assert.match(log, /A mistake/);
  });

  test("no download starts while `concurrency` items wait unread, and break stops the crawl", async () => {
    const crawler = virtualCrawler(spiderWith({ parse: followAll }), endlessSite, {
      concurrency: 3,
    });
    const backlogs = [];
    let read = 0;
    crawler.events.on("slotTaken", () => backlogs.push(crawler.stats.items - read));
    for await (const _item of crawler.items()) {
      if ((read += 1) === 30) break;
      await sleep(crawler.settings.reactor, 1000);
    }
    assert.equal(Math.max(...backlogs), 2);
    assert.equal(crawler.stats.reason, "stopped");
  });

  test("a crawl with no start request finishes, and one stopped beforehand sends nothing", async () => {
    assert.equal((await crawlVirtually(spiderWith({ startUrls: [] }))).stats.reason, "finished");
    const crawler = mixedCrawler();
    crawler.stop();
    assert.deepEqual([(await crawler.crawl()).reason, crawler.sent], ["stopped", []]);
  });

  test("crawlers share no queue, filter or cookies", async () => {
    const spider = spiderWith({ parse: followAll });
    const answer = () => ({ headers: { "set-cookie": "id=1" }, body: linksTo("/a") });
    const crawlers = [
      virtualCrawler(spider, answer),
      virtualCrawler(spider, answer),
      virtualCrawler(spider, answer),
    ];
    await Promise.all([crawlers[0].crawl(), crawlers[1].crawl()]).then(() => crawlers[2].crawl());
    for (const { sent } of crawlers)
      assert.deepEqual(
        sent.map(({ request }) => request.headers.get("cookie")),
        [null, "id=1"],
      );
  });

  test("a reactor that has stopped is refused", async () => {
    const crawler = mixedCrawler();
    crawler.settings.reactor.stop();
    await assert.rejects(crawler.crawl(), /Each Crawler needs its own/);
  });
});
