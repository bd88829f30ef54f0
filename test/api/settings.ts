import assert from "node:assert/strict";
import {
  Crawler,
  CrawlSpider,
  DropItem,
  HttpResponse,
  LinkExtractor,
  Request,
  Rule,
  sleep,
} from "crazy-scrapy";
import {
  crawlVirtually,
  endlessSite,
  finish,
  followAll,
  linksTo,
  pathsOf,
  SHOP,
  spiderWith,
  virtualCrawler,
} from "../faults/support.ts";
import { htmlResponse } from "../support/pages.ts";
import { suite } from "../support/suite.ts";

const settingsOf = (given, settings) => new Crawler(spiderWith({ settings }), given).settings;
const MISTAKES = [
  { concurency: 3 },
  { concurrency: 0 },
  { concurrency: 1.5 },
  { concurrency: "5" },
  { delay: -1 },
  { timeout: NaN },
  { retryTimes: null },
  { obeyRobots: "false" },
  { logLevel: "loud" },
  { download: {} },
  { pipelines: () => {} },
  { pipelines: [{}] },
  { middlewares: [undefined] },
  { spiderMiddlewares: [{}] },
  { queue: [] },
  { seen: new Map() },
  { proxy: "proxy.test:3128" },
  { reactor: {} },
];

suite("Settings", (test) => {
  test("the defaults are as documented", () => {
    const { userAgent, reactor: _reactor, ...settings } = settingsOf();
    assert.match(userAgent, /^CrazyScrapy\/\d+\.\d+\.\d+/);
    const limits = {
      timeout: 30_000,
      maxBodySize: 32 * 2 ** 20,
      depthLimit: Infinity,
      pageLimit: Infinity,
    };
    const manners = {
      concurrency: 5,
      delay: 0,
      retryTimes: 2,
      obeyRobots: true,
      followLinks: true,
      logLevel: "warn",
    };
    assert.deepEqual(settings, {
      ...limits,
      ...manners,
      middlewares: [],
      pipelines: [],
      spiderMiddlewares: [],
      download: undefined,
      proxy: undefined,
      queue: undefined,
      seen: undefined,
      job: undefined,
      redis: undefined,
      cache: undefined,
    });
  });

  test("the Crawler's win over the spider's, unless they are undefined", () => {
    const { delay, timeout } = settingsOf(
      { delay: 1, timeout: undefined },
      { delay: 2, timeout: 3 },
    );
    assert.deepEqual([delay, timeout], [1, 3]);
  });

  test("a mistake is named at once", () => {
    for (const mistake of MISTAKES)
      assert.throws(() => settingsOf(mistake), new RegExp(`setting "?${Object.keys(mistake)[0]}`));
  });

  test("an unknown option of a LinkExtractor or Rule is named, and one set to undefined counts as not given", () => {
    assert.throws(() => new LinkExtractor({ allowed: /a/ }), /"allowed"/);
    assert.throws(() => new Rule(undefined, { callback: "parseBook" }), /not its name/);
    assert.equal(
      new LinkExtractor({ tags: undefined }).extractLinks(htmlResponse('<a href="/">')).length,
      1,
    );
    assert.equal(new Rule(undefined, { follow: undefined }).options.follow, true);
  });

  test("followLinks: false keeps a CrawlSpider on its start pages", async () => {
    const { sent } = await crawlVirtually(
      spiderWith({ rules: [new Rule()] }, CrawlSpider),
      endlessSite,
      {
        followLinks: false,
      },
    );
    assert.equal(sent.length, 1);
  });

  test("each logLevel shows itself and what is graver", async () => {
    const spider = spiderWith({ startUrls: [`${SHOP}/`, `${SHOP}/busy`], parse: () => "no item" });
    const levels = ["debug", "info", "warn", "error", "silent"];
    for (const [index, logLevel] of levels.entries()) {
      const { log } = await crawlVirtually(
        spider,
        (path) => (path === "/" ? "" : { status: 503 }),
        { logLevel },
      );
      assert.deepEqual(new Set(log.match(/^\w+/gm)), new Set(levels.slice(index, -1)));
    }
  });

  test("a request that waits out its delay holds no slot, and its timeout has not begun", async () => {
    const spider = spiderWith({ startUrls: [`${SHOP}/1`, `${SHOP}/2`, "http://blog.test/"] });
    const { sent, stats } = await crawlVirtually(spider, () => "", {
      concurrency: 1,
      delay: 5000,
      timeout: 100,
    });
    assert.deepEqual([sent.map(({ time }) => time), stats.errors], [[0, 0, 5000], 0]);
  });

  test("a retry waits longer each time, and never less than the delay", async () => {
    const { sent } = await crawlVirtually(spiderWith(), () => ({ status: 500 }), { delay: 1000 });
    assert.deepEqual(
      sent.map(({ time }) => time),
      [0, 1000, 5000],
    );
  });

  test("middlewares nest in order, and one may answer by itself", async () => {
    const steps = [];
    const noting = (name) => (request, next) => (
      steps.push(name),
      next(request).finally(() => steps.push(name))
    );
    const cache = async (request) => new HttpResponse(request);
    const { items, sent } = await crawlVirtually(spiderWith(), undefined, {
      middlewares: [noting("a"), noting("b"), cache],
    });
    assert.deepEqual([steps.join(""), items.length, sent.length], ["abba", 1, 0]);
  });

  test("a Request from a middleware goes back to the Scheduler, and keeps its depth if made by replace()", async () => {
    const move = async (request, next) =>
      request.url.endsWith("/old") ? request.replace({ url: `${SHOP}/new` }) : next(request);
    const { sent } = await crawlVirtually(spiderWith({ parse: followAll }), () => linksTo("/old"), {
      middlewares: [move],
    });
    assert.deepEqual(
      sent.map(({ path, request }) => `${path} ${request.meta.depth}`),
      ["/ 0", "/new 1"],
    );
  });

  test("a brand-new Request from a middleware inherits the depth, and the rule if it names no callback", async () => {
    const move = async (request, next) =>
      request.url.endsWith("/old") ? new Request(`${SHOP}/new`) : next(request);
    const rules = [new Rule(undefined, { callback: ({ url, meta }) => ({ url, ...meta }) })];
    const { items } = await crawlVirtually(
      spiderWith({ rules }, CrawlSpider),
      () => linksTo("/old"),
      { middlewares: [move] },
    );
    assert.deepEqual(items, [{ url: `${SHOP}/new`, depth: 1, rule: 0, linkText: "A link" }]);
  });

  test("pipelines run in order, sync or async, and DropItem is a drop and no error", async () => {
    function dropFree(item) {
      if (item.price === 0) throw new DropItem();
      return item;
    }
    const pipelines = [async ({ price }) => ({ price: price - 1 }), dropFree];
    const { items, stats } = await crawlVirtually(
      spiderWith({ parse: () => [{ price: 1 }, { price: 5 }] }),
      undefined,
      { pipelines },
    );
    assert.deepEqual([items, stats.drops, stats.errors], [[{ price: 4 }], { pipeline: 1 }, 0]);
  });

  test("pageLimit waits for the slow callbacks of the pages that it let through", async () => {
    const parse = (response) =>
      sleep(crawler.settings.reactor, 60_000).then(() => ({ url: response.url }));
    const startRequests = () => ["/1", "/2", "/3"].map((path) => new Request(SHOP + path));
    const crawler = virtualCrawler(spiderWith({ startRequests, parse }), undefined, {
      pageLimit: 2,
    });
    assert.deepEqual(pathsOf((await finish(crawler)).items), ["/1", "/2"]);
  });
});
