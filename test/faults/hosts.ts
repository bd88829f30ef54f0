// One host must not hold up the rest, and an outage must not cost pages. A page takes 100 ms.
import assert from "node:assert/strict";
import { Request, sleep } from "crazy-scrapy";
import { suite } from "../support/suite.ts";
import { finish, never, pathsOf, SHOP, spiderWith, virtualCrawler } from "./support.ts";

const range = (length) => Array.from({ length }, (_, index) => index);
const pagesOf = (origin, count) => range(count).map((number) => `${origin}/${number}`);
const TWENTY_HOSTS = range(20).flatMap((host) => pagesOf(`http://host${host}.test`, 50));
const failWith = (code) => {
  throw Object.assign(new Error("No luck"), { code });
};

/** Crawls with default settings. `answer` gets the URL and the time at which it was asked for. */
async function crawlTimed(members, answer, settings) {
  async function slowly(_path, request) {
    const time = clock.now();
    await sleep(crawler.settings.reactor, 100);
    return answer(new URL(request.url), time) ?? "";
  }
  const parse = ({ url }) => ({ url, time: clock.now() });
  const spider = spiderWith({ parse, ...members });
  const crawler = virtualCrawler(spider, slowly, { obeyRobots: true, ...settings });
  const { clock } = crawler.settings.reactor;
  const result = await finish(crawler);
  const pagesSent = crawler.sent.filter(({ path }) => path !== "/robots.txt");
  return { ...result, sent: crawler.sent, pagesSent, end: clock.now() };
}

const isRobots = (url) => url.pathname === "/robots.txt";

suite("One host holds up no other", (test) => {
  const TROUBLES = {
    "has a Crawl-delay of 10 s": (url) => (isRobots(url) ? "User-agent: *\nCrawl-delay: 10" : ""),
    stalls: (url) => (isRobots(url) ? "" : never()),
    "stalls on robots.txt": never,
    "answers 429 with Retry-After": () => ({ status: 429, headers: { "retry-after": "60" } }),
  };
  const STARTS = {
    list: { startUrls: TWENTY_HOSTS },
    generator: { startRequests: () => TWENTY_HOSTS.map((url) => new Request(url)).values() },
  };
  for (const [form, starts] of Object.entries(STARTS)) {
    for (const [trouble, answer] of Object.entries(TROUBLES)) {
      test(`from a ${form}, 19 hosts end within 40 s although the first ${trouble}`, async () => {
        const { items } = await crawlTimed(starts, (url) =>
          url.host === "host0.test" ? answer(url) : "",
        );
        const others = items.filter(({ url }) => !url.includes("host0."));
        assert.equal(others.length, 950);
        assert.ok(others.at(-1).time <= 40_000, `${others.at(-1).time} ms`);
      });
    }

    test(`from a ${form}, 20 hosts wait out their delays side by side`, async () => {
      const { items, end } = await crawlTimed(starts, () => "", { delay: 1000 });
      assert.equal(items.length, 1000);
      assert.ok(end <= 65_000, `${end} ms`);
    });
  }

  /** A generator of 10 pages on each host. The first host takes 20 s over a page. */
  async function crawlSlowHostFirst(hosts, options, settings) {
    const urls = range(hosts).flatMap((host) => pagesOf(`http://host${host}.test`, 10));
    const startRequests = () => urls.map((url) => new Request(url, options)).values();
    const answer = (path, { url }) =>
      sleep(crawler.settings.reactor, url.includes("host0.") ? 20_000 : 100).then(() => path);
    const crawler = virtualCrawler(spiderWith({ startRequests }), answer, settings);
    const { items } = await finish(crawler);
    assert.equal(items.length, urls.length);
    return { retries: crawler.sent.length - urls.length };
  }

  test("a slow host that had every slot gives way once, and loses no page", async () => {
    assert.equal((await crawlSlowHostFirst(3)).retries, 5);
  });

  test("it need not give way if it is alone, or if the request would not be sent again", async () => {
    assert.equal((await crawlSlowHostFirst(1)).retries, 0);
    assert.equal((await crawlSlowHostFirst(3, { method: "POST" })).retries, 0);
    assert.equal((await crawlSlowHostFirst(3, {}, { retryTimes: 0 })).retries, 0);
  });

  test("a Crawl-delay of a day is obeyed, and a warning names the host and the wait", async () => {
    const answer = (url) => (isRobots(url) ? "User-agent: *\nCrawl-delay: 86400" : "");
    const { pagesSent, log } = await crawlTimed({}, answer);
    assert.equal(pagesSent[0].time, 86_400_000);
    assert.match(log, /warn: shop.test .* 86400 s/);
  });

  test("a generator is not read ahead for the short wait of a robots.txt", async () => {
    let pulled = 0;
    function* startRequests() {
      for (;;) yield new Request(`${SHOP}/${(pulled += 1)}`);
    }
    await crawlTimed({ startRequests }, () => "", { pageLimit: 20 });
    assert.ok(pulled <= 25, `${pulled} were pulled`);
  });

  test("an endless generator is not drained while its host waits", async () => {
    let pulled = 0;
    function* startRequests() {
      for (;;) yield new Request(`${SHOP}/${(pulled += 1)}`);
    }
    const { items } = await crawlTimed({ startRequests }, () => "", { delay: 1000, pageLimit: 20 });
    assert.equal(items.length, 20);
    assert.ok(pulled <= 125, `${pulled} were pulled`);
  });
});

suite("Outages", (test) => {
  const FAILURES = { "answers 503": () => ({ status: 503 }), resets: () => failWith("ECONNRESET") };
  for (const [failure, answer] of Object.entries(FAILURES)) {
    for (const [pages, from] of [
      [1000, 0],
      [1000, 2000],
      [25, 0],
      [30, 150],
    ]) {
      test(`none of ${pages} pages is lost if the host ${failure} for 30 s from ${from} ms`, async () => {
        const isDown = (time) => time >= from && time < from + 30_000;
        const startUrls = pagesOf(SHOP, pages);
        const { items, sent, stats } = await crawlTimed({ startUrls }, (_url, time) =>
          isDown(time) ? answer() : "",
        );
        assert.deepEqual([items.length, stats.scheduled, stats.redirects], [pages, pages, 0]);
        assert.ok(sent.filter(({ time }) => isDown(time)).length < 100);
      });
    }
  }

  for (const others of [0, 3, 100]) {
    test(`a page that fails for 4 s is scraped, among ${others} that do not`, async () => {
      const startUrls = [...pagesOf(SHOP, others), `${SHOP}/lone`];
      let firstTry;
      function answer(url, time) {
        if (url.pathname !== "/lone") return "";
        firstTry ??= time;
        return time < firstTry + 4000 ? { status: 500 } : "";
      }
      const { items, sent } = await crawlTimed({ startUrls }, answer);
      const tries = sent.filter(({ path }) => path === "/lone");
      assert.equal(items.length, others + 1);
      assert.ok(tries[1].time - tries[0].time <= 1000);
    });
  }

  const BAD_PAGES = {
    "the host stays down": () => true,
    "200 pages in a row are broken": (number) => number >= 300 && number < 500,
    "every fifth page is broken": (number) => number % 5 === 0,
  };
  for (const [name, isBad] of Object.entries(BAD_PAGES)) {
    test(`if ${name}, each page ends as it should, and waiting adds at most 3 minutes`, async () => {
      const errback = (error) => ({ failed: error.request.url });
      const startRequests = () => pagesOf(SHOP, 1000).map((url) => new Request(url, { errback }));
      const answer = (url) =>
        !isRobots(url) && isBad(Number(url.pathname.slice(1))) ? { status: 500 } : "";
      const { items, sent, end } = await crawlTimed({ startRequests }, answer);
      assert.equal(items.length, 1000);
      assert.equal(items.filter(({ failed }) => failed).length, range(1000).filter(isBad).length);
      assert.ok(end - (sent.length * 100) / 5 <= 180_000, `${end} ms`);
    });
  }

  test("a robots.txt that stays down is not asked for once a page", async () => {
    const starts = { startUrls: pagesOf(SHOP, 1000) };
    const { stats, sent, end } = await crawlTimed(starts, () => ({ status: 500 }));
    assert.deepEqual(stats.errorsByCause, { robots: 1000 });
    assert.ok(sent.length < 100 && end < 180_000, `${sent.length} requests in ${end} ms`);
  });

  test("a robots.txt that was given up is asked for again a minute later", async () => {
    async function* startRequests() {
      yield new Request(`${SHOP}/early`);
      await sleep(crawler.settings.reactor, 20_000);
      yield new Request(`${SHOP}/soon`);
      await sleep(crawler.settings.reactor, 45_000);
      yield new Request(`${SHOP}/late`);
    }
    const answer = () => (crawler.settings.reactor.clock.now() < 10_000 ? { status: 500 } : "");
    const crawler = virtualCrawler(spiderWith({ startRequests }), answer, { obeyRobots: true });
    assert.deepEqual(pathsOf((await finish(crawler)).items), ["/late"]);
  });

  const POSTS = {
    "times out": [never, 1],
    "is reset": [() => failWith("ECONNRESET"), 1],
    "gets a 500": [() => ({ status: 500 }), 1],
    "gets a 504": [() => ({ status: 504 }), 1],
    "is refused": [() => failWith("ECONNREFUSED"), 3],
    "gets a 408": [() => ({ status: 408 }), 3],
    "gets a 429": [() => ({ status: 429 }), 3],
    "gets a 503": [() => ({ status: 503 }), 3],
  };
  for (const [fate, [answer, tries]] of Object.entries(POSTS)) {
    test(`a POST that ${fate} is sent ${Number(tries)} time(s)`, async () => {
      const startRequests = () => [new Request(`${SHOP}/order`, { method: "POST", body: "a=1" })];
      const { pagesSent, stats } = await crawlTimed({ startRequests }, (url) =>
        isRobots(url) ? "" : answer(),
      );
      assert.deepEqual([pagesSent.length, stats.errors], [tries, 1]);
    });
  }
});
