import assert from "node:assert/strict";
import { Crawler, CrawlSpider, HttpResponse, LinkExtractor } from "crazy-scrapy";
import { Request, Rule, Spider } from "crazy-scrapy";
import fc from "fast-check";
import { collect } from "../../support/pages.ts";
import { ask, redisSuite, runWorkers, sleep, startWorker, until, withPages } from "./support.ts";

const SHOP = "http://shop.test";
const pathOf = (url) => new URL(url).pathname;
const pathsOf = (items) => items.map((item) => item.path).sort();
const range = (count) => Array.from({ length: count }, (_, index) => index);
const never = () => new Promise(() => {});

class Walker extends Spider {
  constructor(...startUrls) {
    super();
    this.startUrls = startUrls;
  }

  *parse(response) {
    yield { path: pathOf(response.url) };
    yield* response.followAll("a");
  }
}

/** Settings for a site with no network. `answer` gives the fields of each reply. */
function site(answer = async () => ({}), more = {}) {
  const log = [];
  async function download(request) {
    log.push({ url: request.url, path: pathOf(request.url), at: performance.now() });
    return new HttpResponse(request, await answer(request, log));
  }
  return { log, settings: { download, obeyRobots: false, ...more } };
}

const page = (...hrefs) => ({ body: hrefs.map((href) => `<a href="${href}">A</a>`).join("") });
const moved = (location, headers) => ({ status: 302, headers: { location, ...headers } });

/** A busy machine may hold one download up after its turn, but cannot bring a later one forward. */
function assertSpaced(log, gap) {
  const span = log.at(-1).at - log[0].at;
  assert.ok(span > (log.length - 2) * gap, `${log.length} downloads in ${span} ms`);
}

redisSuite("Workers that share a crawl", (test) => {
  test("each page is fetched once, all take part, and the stats add up to one process's", (redis) =>
    withPages(
      30,
      () => sleep(100),
      async ({ origin, hits, all }) => {
        const shared = await runWorkers(redis, 3, () => new Walker(origin), { concurrency: 2 });
        assert.deepEqual(hits.toSorted(), all);
        assert.deepEqual(pathsOf(shared.items), all);
        for (const worker of shared.workers) assert.ok(worker.items.length > 0);
        const alone = await new Crawler(new Walker(origin), { concurrency: 30 }).crawl();
        assert.deepEqual(shared.stats, alone);
        assert.equal((await ask(redis, "keys", "*")).length, 1, "Only the head is left");
      },
    ));

  test("on random sites with redirects, it fetches and drops just what one process does", async (redis) => {
    const target = fc.oneof(
      { weight: 8, arbitrary: fc.nat(5).map((number) => `/${number}`) },
      fc.constantFrom("http://away.test/", "mailto:a@shop.test", "/0?b=1&a=2", "/0?a=2&b=1"),
    );
    const link = fc.record({
      href: target,
      callback: fc.constantFrom("parse", "other"),
      method: fc.constantFrom("GET", "GET", "POST"),
      dontFilter: fc.nat(4).map((number) => number === 0),
    });
    const reply = fc.oneof(fc.nat(5), fc.array(link, { minLength: 2, maxLength: 5 }));
    const sites = fc.sample(fc.array(reply, { minLength: 6, maxLength: 6 }), {
      seed: 24,
      numRuns: 15,
    });

    async function run(replies, more) {
      const replyTo = ({ url }) => replies[Number(pathOf(url).slice(1))];
      class Random extends Spider {
        startUrls = [`${SHOP}/0`, `${SHOP}/1`, `${SHOP}/0`];
        allowedDomains = ["shop.test"];
        *parse(response) {
          for (const { href, callback, ...options } of replyTo(response)) {
            yield response.follow(href, { ...options, callback: this[callback] });
          }
        }
        other(response) {
          return this.parse(response);
        }
      }
      const { log, settings } = site((request) => {
        if (request.url.includes("away")) return { status: 404 };
        return typeof replyTo(request) === "number" ? moved(`/${replyTo(request)}`) : {};
      });
      // With one slot, one host's order is the same with Redis and without.
      const limits = { concurrency: 1, depthLimit: 2, logLevel: "silent" };
      const crawler = new Crawler(new Random(), { ...settings, ...limits, ...more });
      const stats = await crawler.crawl();
      return { stats, urls: log.map((one) => one.url).filter((url) => url.startsWith(SHOP)) };
    }

    await Promise.all(
      sites.map(async (replies, index) => {
        const shared = await run(replies, { redis: `${redis.url}#${index}` });
        const alone = await run(replies, {});
        assert.deepEqual(shared, alone, JSON.stringify(replies));
      }),
    );
  });

  test("a CrawlSpider's rules, and a retry after its wait, hold across workers", async (redis) => {
    class Rules extends CrawlSpider {
      startUrls = [SHOP];
      rules = [new Rule(new LinkExtractor(), { callback: this.parsePage })];
      parsePage(response) {
        return { path: pathOf(response.url), retries: response.request.retries };
      }
    }
    const { log, settings } = site(({ url, retries }) => {
      return pathOf(url) === "/flaky" && retries === 0 ? { status: 500 } : page("/", "/flaky");
    });
    const { items, stats } = await runWorkers(redis, 2, () => new Rules(), settings);
    assert.deepEqual(pathsOf(items), ["/", "/flaky"]);
    assert.equal(items.find((item) => item.path === "/flaky").retries, 1);
    assert.equal(stats.scheduled, 3);
    const [first, second] = log.filter((one) => one.path === "/flaky");
    assert.ok(second.at - first.at >= 495);
  });

  test("an endless generator is read only so far ahead, and left at a stop", async (redis) => {
    let read = 0;
    let wasLeft = false;
    class Endless extends Walker {
      *startRequests() {
        try {
          for (; ; read += 1) yield new Request(`${SHOP}/${read}`);
        } finally {
          wasLeft = true;
        }
      }
    }
    const worker = startWorker(redis, new Endless(), site(never).settings);
    await until(() => read >= 999);
    await sleep(300);
    worker.crawler.stop();
    await worker.done;
    assert.ok(read < 1020 && wasLeft, `${read} were read`);
  });

  test("when a worker leaves half way through the start requests, the others give the rest", async (redis) => {
    class Lazy extends Walker {
      stallsAt = Infinity;
      async *startRequests() {
        for (const number of range(40)) {
          if (number === this.stallsAt) await never();
          yield new Request(`${SHOP}/${number % 39}`, { dontFilter: true });
        }
      }
    }
    const { settings } = site();
    const makeStalling = () => Object.assign(new Lazy(), { stallsAt: 20 });
    const [leaving, staying] = [1, 2].map(() => startWorker(redis, makeStalling(), settings));
    await until(() => leaving.items.length + staying.items.length === 20);
    await sleep(300);
    assert.deepEqual([leaving.isClosed, staying.isClosed], [false, false]);
    leaving.crawler.stop();
    const rest = await runWorkers(redis, 2, () => new Lazy(), settings);
    assert.equal((await staying.done).reason, "finished");
    const expected = range(40).map((number) => `/${number % 39}`);
    assert.deepEqual(pathsOf([...leaving.items, ...staying.items, ...rest.items]), expected.sort());
    assert.deepEqual([rest.stats.scheduled, rest.stats.drops], [20, {}]);
  });

  test("a throw in one worker's start requests costs the crawl none of them", async (redis) => {
    class Starts extends Walker {
      isBroken = false;
      async *startRequests() {
        yield new Request(`${SHOP}/a`);
        if (this.isBroken) throw new Error("No such file");
        yield new Request(`${SHOP}/b`);
      }
    }
    const { settings } = site();
    const makeBroken = () => Object.assign(new Starts(), { isBroken: true });
    const broken = await runWorkers(redis, 1, makeBroken, settings);
    assert.deepEqual([pathsOf(broken.items), broken.stats.errors], [["/a"], 1]);
    const sound = await runWorkers(redis, 1, () => new Starts(), settings);
    assert.deepEqual(pathsOf(sound.items), ["/b"]);
  });

  test("a worker stays open while another holds a page, and gets it at once after a stop", async (redis) => {
    const stuck = site(never);
    const first = startWorker(redis, new Walker(SHOP), stuck.settings);
    await until(() => stuck.log.length === 1);
    const second = startWorker(redis, new Walker(SHOP), site(() => page("/a")).settings);
    await sleep(700);
    assert.deepEqual([second.isClosed, second.items], [false, []]);
    const stoppedAt = performance.now();
    first.crawler.stop();
    assert.equal((await first.done).leftOver, 1);
    assert.equal((await second.done).reason, "finished");
    assert.deepEqual(pathsOf(second.items), ["/", "/a"]);
    assert.ok(performance.now() - stoppedAt < 10_000, "It did not wait for a lock to lapse");
  });

  test("a worker holds no more than its slots, and nothing after its pageLimit", async (redis) => {
    const urls = range(20).map((number) => `${SHOP}/${number}`);
    const held = async () => (await ask(redis, "keys", "*:lock")).length;
    const stuck = site(never, { concurrency: 3 });
    const first = startWorker(redis, new Walker(...urls), stuck.settings);
    await until(() => stuck.log.length === 3);
    const limited = site(undefined, { pageLimit: 4 });
    const { stats } = await runWorkers(redis, 1, () => new Walker(...urls), limited.settings);
    assert.deepEqual([stats.reason, stats.responses, stats.leftOver], ["pageLimit", 4, 16]);
    assert.equal(await held(), 3);
    first.crawler.stop();
    await first.done;
    assert.equal(await held(), 0);
  });

  test("a page whose callback pageLimit has ended is not done with", async (redis) => {
    class Flood extends Walker {
      *parse() {
        const request = new Request(SHOP);
        while (true) yield request;
      }
    }
    const { settings } = site(undefined, { pageLimit: 1, depthLimit: 0 });
    const { stats } = await runWorkers(redis, 1, () => new Flood(SHOP), settings);
    assert.equal(stats.reason, "pageLimit");
    const { items } = await runWorkers(
      redis,
      1,
      () => Object.assign(new Walker(SHOP), { name: "Flood" }),
      site().settings,
    );
    assert.deepEqual(pathsOf(items), ["/"]);
  });

  test("items that the reader of items() never took are given by the next worker", async (redis) => {
    const urls = range(6).map((number) => `${SHOP}/${number}`);
    const settings = { ...site().settings, redis: redis.url };
    const read = [];
    for await (const item of new Crawler(new Walker(...urls), settings).items()) {
      read.push(item);
      await sleep(100);
      if (read.length === 2) break;
    }
    read.push(...(await collect(new Crawler(new Walker(...urls), settings).items())));
    assert.deepEqual([...new Set(pathsOf(read))], urls.map(pathOf));
    assert.equal(pathsOf(read).filter((path) => path === read[0].path).length, 1);
  });

  test("a request that cannot be stored fails the worker, and its page stays to be done", async (redis) => {
    class Closure extends Walker {
      parse(response) {
        return response.follow("/a", () => ({}));
      }
    }
    const { settings } = site();
    await assert.rejects(startWorker(redis, new Closure(SHOP), settings).done, /Cannot store/);
    const mended = () => Object.assign(new Walker(SHOP), { name: "Closure" });
    assert.deepEqual(pathsOf((await runWorkers(redis, 1, mended, settings)).items), ["/"]);

    const starts = [new Request(SHOP, () => ({}))];
    const spider = Object.assign(new Walker(SHOP), { startRequests: () => starts });
    await assert.rejects(startWorker(redis, spider, settings).done, /Cannot store/);
    const { items } = await runWorkers(redis, 1, () => new Walker(SHOP), settings);
    assert.deepEqual(pathsOf(items), ["/"]);
  });

  test("the delay, a Crawl-delay and a Retry-After hold for all workers together", async (redis) => {
    const urls = range(8).map((number) => `${SHOP}/${number}`);
    const crawl = (label, { settings }) =>
      runWorkers({ url: `${redis.url}#${label}` }, 3, () => new Walker(...urls), settings);
    const delayed = site(undefined, { delay: 150 });
    const robots = site(() => ({ body: "User-agent: *\nCrawl-delay: 0.15" }), { obeyRobots: true });
    const refusal = { status: 429, headers: { "retry-after": "2" } };
    const refusing = site((_, log) => (log.length === 1 ? refusal : {}), { delay: 1 });
    // The first worker meets the refusal, and leaves. The others know of it only through Redis.
    async function crawlAfterRefusal() {
      const settings = { ...refusing.settings, concurrency: 1 };
      const first = startWorker({ url: `${redis.url}#c` }, new Walker(...urls), settings);
      first.crawler.events.on("slotFreed", () => first.crawler.stop());
      await first.done;
      return crawl("c", refusing);
    }
    const results = await Promise.all([
      crawl("a", delayed),
      crawl("b", robots),
      crawlAfterRefusal(),
    ]);
    for (const { items } of results) assert.equal(items.length, 8);
    assertSpaced(delayed.log, 150);
    assertSpaced(robots.log.slice(-8), 150);
    assert.ok(refusing.log[1].at - refusing.log[0].at >= 1995);
  });

  test("a host that stalls, or has a long Crawl-delay, leaves the slots to the others", async (redis) => {
    const on = (host, count) => range(count).map((number) => `http://${host}.test/${number}`);
    const urls = [...on("stalls", 200), ...on("waits", 200), ...on("well", 30)];
    const { log, settings } = site(
      ({ url }) => {
        if (url === "http://waits.test/robots.txt")
          return { body: "User-agent: *\nCrawl-delay: 99" };
        return url.includes("stalls") && !url.includes("robots") ? never() : {};
      },
      { obeyRobots: true, concurrency: 3 },
    );
    const worker = startWorker(redis, new Walker(...urls), settings);
    await until(() => worker.items.length === 30);
    await until(() => log.filter(({ url }) => /stalls.test\/\d/.test(url)).length === 3);
    assert.equal(log.filter(({ url }) => url.includes("waits")).length, 1);
    worker.crawler.stop();
    await worker.done;
  });

  test("a page that robots.txt disallows uses up none of its host's delay", async (redis) => {
    const urls = range(50).map((number) => `${SHOP}/staff/${number}`);
    const rules = { body: "User-agent: *\nDisallow: /staff" };
    const { settings } = site(() => rules, { obeyRobots: true, delay: 1500 });
    const { stats } = await runWorkers(redis, 1, () => new Walker(...urls), settings);
    assert.deepEqual(stats.drops, { robots: 50 });
  });

  test("one worker's login holds on the others, and so does its end", async (redis) => {
    class Member extends Spider {
      startRequests() {
        return [new Request(`${SHOP}/login`, { cookies: { sid: "guest", currency: "EUR" } })];
      }
      *parse(response) {
        yield { path: pathOf(response.url), cookie: response.text };
        const next = { "/account": "/logout", "/logout": "/after" }[pathOf(response.url)];
        if (next) yield response.follow(next);
      }
    }
    const { settings } = site(({ url, headers }) => {
      if (pathOf(url) === "/login")
        return moved("/account", { "set-cookie": "sid=member; Path=/" });
      const logout = pathOf(url) === "/logout" ? { "set-cookie": "sid=; Max-Age=0" } : {};
      return { body: headers.get("cookie").split("; ").sort().join(), headers: logout };
    });
    // Each download is made by a new worker.
    const items = [];
    for (const _ of range(4)) {
      const worker = startWorker(redis, new Member(), settings);
      worker.crawler.events.on("slotFreed", () => queueMicrotask(() => worker.crawler.stop()));
      await worker.done;
      items.push(...worker.items);
    }
    assert.deepEqual(items, [
      { path: "/account", cookie: "currency=EUR,sid=member" },
      { path: "/logout", cookie: "currency=EUR,sid=member" },
      { path: "/after", cookie: "currency=EUR" },
    ]);
  });

  test("a finished crawl says so. Other arguments, start URLs or a label name another", async (redis) => {
    class Named extends Spider {
      startUrls = [SHOP];
      parse = () => ({});
    }
    async function run(spider, label = "") {
      const worker = startWorker({ url: redis.url + label }, spider, site().settings);
      assert.equal((await worker.done).reason, "finished");
      return worker;
    }
    await run(new Named({ a: "1", b: "2" }));
    const again = await run(new Named({ b: "2", a: "1" }));
    assert.deepEqual(again.items, []);
    const [, name] = /finished already\. To begin afresh: redis-cli .* del (\S+)$/.exec(
      again.warnings[0],
    );
    const others = await Promise.all([
      run(new Named({ a: "1", b: "3" })),
      run(new Named({ a: "1", b: "2" }), "#monday"),
      run(Object.assign(new Named({ a: "1", b: "2" }), { startUrls: [`${SHOP}/a`] })),
    ]);
    await ask(redis, "del", name);
    others.push(await run(new Named({ a: "1", b: "2" })));
    for (const { items } of others) assert.equal(items.length, 1);

    await ask(redis, "hset", name, "format", "99");
    await assert.rejects(run(new Named({ a: "1", b: "2" })), /format 99.*To begin afresh/);
  });

  test("beginning afresh removes what an unfinished crawl left", async (redis) => {
    const { settings } = site(() => page("/a"));
    await runWorkers(redis, 1, () => new Walker(SHOP), { ...settings, pageLimit: 1 });
    const [head] = (await ask(redis, "keys", "*")).sort((one, other) => one.length - other.length);
    await ask(redis, "del", head);
    const { items } = await runWorkers(redis, 1, () => new Walker(SHOP), settings);
    assert.deepEqual(pathsOf(items), ["/", "/a"]);
    assert.deepEqual(await ask(redis, "keys", "*"), [head]);
  });
});
