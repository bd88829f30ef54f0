import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { CrawlSpider, LinkExtractor, Request, Rule, sleep, Spider, writeFeed } from "crazy-scrapy";
import { suite } from "../../support/suite.ts";
import { createShop, idsOfWholeCrawl, ShopSpider } from "./shop.ts";
import { crawlerFor, idsOf, newJob, runJob, withRoomFor } from "./support.ts";

const SLOW = { deadline: 60_000 };
const at = (path, options) => new Request(`http://shop.test/${path}`, options);
const pathsOf = (urls) => urls.map((url) => new URL(url).pathname.slice(1));
const range = (length) => Array.from({ length }, (_, index) => index);

/** A new spider each time, as in a new process. Its `parse` gives an item with the page's path. */
function spiderWith(members) {
  class Members extends Spider {
    parse({ url }) {
      return { id: pathsOf([url])[0] };
    }
  }
  return Object.assign(new Members(), members);
}

function runShop(job, shop, starts, settings = {}, prepare = () => {}) {
  const spider = new ShopSpider({ starts });
  spider.pause = () => sleep(spider.crawler.settings.reactor, 35);
  return runJob(spider, job, shop, settings, prepare);
}

/** Runs the job again and again until a run finishes, and gives that run. */
async function untilFinished(runOnce) {
  for (let run = 0; run < 500; run += 1) {
    const result = await runOnce(run);
    if (result.error) assert.match(result.error.message, /the disk is full.*Nothing is lost/);
    else if (result.stats.reason === "finished") return { ...result, runs: run + 1 };
  }
  throw new Error("The job makes no headway");
}

suite("A job that is cut short", (test) => {
  for (const starts of ["list", "generator"]) {
    test(
      `crashes after every few writes lose nothing and repeat nothing, with a ${starts}`,
      async () => {
        for (const writes of [2, 3, 5, 8]) {
          const [job, shop] = [newJob(), createShop(40)];
          const last = await untilFinished((run) => {
            return withRoomFor(writes + (run % 4), () => runShop(job, shop, starts));
          });
          assert.ok(last.runs > 1);
          assert.deepEqual(idsOf(last.items), idsOfWholeCrawl(40));
        }
      },
      SLOW,
    );
  }

  test(
    "so do pageLimit and stop(), and the limit counts for each run",
    async () => {
      const [job, shop] = [newJob(), createShop(60)];
      const first = await runShop(job, shop, "generator", { pageLimit: 7 });
      assert.deepEqual([first.stats.reason, first.stats.responses], ["pageLimit", 7]);
      assert.equal(first.items.length, first.stats.items);
      const last = await untilFinished((run) => {
        if (run % 2 === 0) return runShop(job, shop, "generator", { pageLimit: 7 });
        return runShop(job, shop, "generator", {}, ({ crawler, reactor }) => {
          reactor.callLater(45, () => crawler.stop());
        });
      });
      assert.deepEqual(idsOf(last.items), idsOfWholeCrawl(60));
    },
    SLOW,
  );

  test("a page that never ends hides no link from one that does, and gives nothing", async () => {
    const job = newJob();
    const members = (hangs) => ({
      startUrls: ["http://shop.test/slow", "http://shop.test/quick"],
      async *parse(response) {
        const [id] = pathsOf([response.url]);
        yield { id };
        yield at("shared");
        if (id !== "slow") return;
        yield at(hangs ? "first-time" : "second-time");
        if (hangs) await new Promise(() => {});
      },
    });
    const first = await runJob(spiderWith(members(true)), job, undefined, {}, (run) => {
      run.crawler.events.on("response", ({ url }) => url.endsWith("shared") && run.crawler.stop());
      // A virtual clock would jump to the end of any wait while the disk is busy.
      run.reactor.clock.jumpTo = undefined;
      run.reactor.clock.now = () => performance.now();
    });
    assert.deepEqual(idsOf(first.items), ["quick", "shared"]);
    const second = await runJob(spiderWith(members(false)), job);
    assert.deepEqual(pathsOf(second.sent), ["slow", "second-time"]);
    assert.deepEqual(idsOf(second.items), ["quick", "second-time", "shared", "slow"]);
  });

  test(
    "a callback that never ends has its requests fetched, and none comes twice",
    async () => {
      const job = newJob();
      const members = (count) => ({
        startUrls: "http://shop.test/feed",
        async *parse() {
          for (const index of range(count)) {
            yield at(`same`, { dontFilter: true, callback: this.parseOne, cbKwargs: { index } });
            yield { id: `feed ${index}` };
          }
          if (count === 150) await new Promise(() => {});
        },
        parseOne: (_response, { index }) => ({ id: `one ${index}` }),
      });
      const first = await runJob(spiderWith(members(150)), job, undefined, {}, ({ crawler }) => {
        crawler.events.on("response", () => crawler.stats.responses === 60 && crawler.stop());
      });
      assert.ok(first.items.length >= 59 && first.items.every(({ id }) => id.startsWith("one")));
      const second = await runJob(spiderWith(members(160)), job);
      const expected = range(160).flatMap((index) => [`feed ${index}`, `one ${index}`]);
      assert.deepEqual(idsOf(second.items), expected.sort());
    },
    SLOW,
  );

  test("a callback that pageLimit ends early runs again in the next run", async () => {
    const job = newJob();
    const members = {
      startUrls: "http://shop.test/index",
      async *parse({ url }) {
        yield { id: pathsOf([url])[0] };
        if (!url.endsWith("index")) return;
        for (const index of range(10)) {
          yield at(index);
          await sleep(this.crawler.settings.reactor, 2000);
        }
      },
    };
    const first = await runJob(spiderWith(members), job, undefined, { pageLimit: 1 });
    assert.match(first.warnings[0], /Ended the callback/);
    const { items } = await runJob(spiderWith(members), job);
    assert.deepEqual(idsOf(items), [...range(10).map(String), "index"]);
  });

  test("so does an errback", async () => {
    const job = newJob();
    const members = {
      startRequests() {
        return [at("gone", { errback: this.recover })];
      },
      parse: ({ url }) => ({ id: pathsOf([url])[0] }),
      async *recover() {
        for (const index of range(10)) {
          yield at(index);
          await sleep(this.crawler.settings.reactor, 2000);
        }
      },
    };
    const site = (path) => (String(path).endsWith("gone") ? { status: 404 } : {});
    const first = await runJob(spiderWith(members), job, site, { pageLimit: 1 });
    assert.match(first.warnings[0], /Ended the callback/);
    const { items } = await runJob(spiderWith(members), job, site);
    assert.deepEqual(idsOf(items), range(10).map(String));
  });

  test("start requests may come in another order, and after a throw the rest still come", async () => {
    const job = newJob();
    const startsFrom = (paths) => ({
      *startRequests() {
        for (const path of paths) {
          if (path === "throw") throw new Error("The list is cut off");
          yield at(path, { dontFilter: true });
        }
      },
    });
    await runJob(spiderWith(startsFrom(["a", "b", "a", "throw"])), job);
    const second = await runJob(spiderWith(startsFrom(["c", "a", "a", "a", "b"])), job);
    assert.deepEqual(pathsOf(second.sent), ["c", "a"]);
    const third = await runJob(spiderWith(startsFrom(["throw"])), job);
    assert.deepEqual([third.sent, third.stats.errors], [[], 0]);
    assert.match(third.warnings[0], /The job in .* is finished, so nothing is fetched/);
    assert.deepEqual(idsOf(third.items), ["a", "a", "a", "b", "c"]);
  });

  test("rules with arrows go on, even those that opened() sets", async () => {
    class Ruled extends CrawlSpider {
      startUrls = "http://shop.test/";
      opened() {
        const callback = ({ meta }) => ({ id: meta.linkText });
        const errback = ({ kind }) => ({ id: kind });
        this.rules = [new Rule(new LinkExtractor(), { callback, errback })];
      }
    }
    const site = (path) => ({
      status: path === "/c" ? 404 : 200,
      body: "<a href=a>A</a><a href=b>B</a><a href=c>C</a>",
    });
    const job = newJob();
    await runJob(new Ruled(), job, site, { pageLimit: 2 });
    assert.deepEqual(idsOf((await runJob(new Ruled(), job, site)).items), ["A", "B", "status"]);
  });

  test("a request's own cookies do not undo what the site set before its redirect", async () => {
    const site = (path, cookie) => {
      if (path === "/b") return { body: cookie };
      return { status: 302, headers: { location: "/b", "set-cookie": "sid=new; Path=/" } };
    };
    const spider = spiderWith({
      startRequests: () => [at("a", { cookies: { sid: "old" } })],
      parse: ({ text }) => ({ id: text }),
    });
    assert.deepEqual((await runJob(spider, newJob(), site)).items, [{ id: "sid=new" }]);
  });

  test("a Retry-After outlasts the run, and a request's tries are not counted afresh", async () => {
    const job = newJob();
    const members = { startUrls: "http://shop.test/a" };
    const busy = () => ({ status: 429, headers: { "retry-after": "300" } });
    await runJob(spiderWith(members), job, busy, {}, ({ crawler }) => {
      crawler.events.on("slotFreed", () => crawler.stop());
    });
    const times = [];
    const second = await runJob(spiderWith(members), job, busy, {}, ({ crawler, reactor }) => {
      crawler.events.on("slotTaken", () => times.push(reactor.clock.now()));
    });
    assert.equal(second.sent.length, 2);
    assert.ok(times[0] > 240_000 && times[0] <= 300_000, String(times[0]));
  });
});

suite("A job's queue", (test) => {
  test(
    "one host's requests go in the order that they would in memory, across runs",
    async () => {
      const priorityOf = (index) => [0, 0, 2, -1.5, 0, 1e21, 2][index % 7];
      const members = {
        startUrls: "http://shop.test/0",
        *parse({ url }) {
          const page = Number(pathsOf([url])[0]);
          const links = [1, 2, 3, 4].map((step) => page * 4 + step).filter((link) => link < 90);
          for (const link of links) yield at(link, { priority: priorityOf(link) });
        },
      };
      // With one page a run, each page's links are queued before the next is chosen.
      const expected = [];
      const waiting = [0];
      while (waiting.length > 0) {
        const page = waiting.sort((one, other) => priorityOf(other) - priorityOf(one)).shift();
        expected.push(String(page));
        waiting.push(...[1, 2, 3, 4].map((step) => page * 4 + step).filter((link) => link < 90));
      }
      const job = newJob();
      const sent = [];
      for (const _run of range(30)) {
        sent.push(...(await runJob(spiderWith(members), job, undefined, { pageLimit: 1 })).sent);
      }
      assert.deepEqual(pathsOf(sent), expected.slice(0, 30));
    },
    SLOW,
  );

  test("a host with a long line holds up no other, and each keeps its delay", async () => {
    const urls = range(3000).map((index) => `http://long.test/${index}`);
    urls.push(...range(3).map((index) => `http://short.test/${index}`));
    const starts = [];
    const settings = { delay: 5000, pageLimit: 6 };
    await runJob(spiderWith({ startUrls: urls }), newJob(), undefined, settings, (run) => {
      run.crawler.events.on("slotTaken", ({ url }) => starts.push([run.reactor.clock.now(), url]));
    });
    const expected = range(3).flatMap((index) => [
      [index * 5000, `http://long.test/${index}`],
      [index * 5000, `http://short.test/${index}`],
    ]);
    assert.deepEqual(starts, expected);
  });

  test(
    "a short outage costs no page",
    async () => {
      const spider = spiderWith({
        startUrls: range(300).map((index) => `http://shop.test/${index}`),
      });
      const site = () => ({
        status: spider.crawler.settings.reactor.clock.now() < 30_000 ? 503 : 200,
      });
      assert.equal((await runJob(spider, newJob(), site)).items.length, 300);
    },
    SLOW,
  );
});

suite("A job's items", (test) => {
  const members = { startUrls: range(40).map((index) => `http://shop.test/${index}`) };

  test("items() and writeFeed get all of them, and a pipeline only this run's", async () => {
    const job = newJob();
    await crawlerFor(spiderWith(members), job, () => ({}), { pageLimit: 15 }).crawler.crawl();
    let piped = 0;
    const stamp = (item) => {
      piped += 1;
      return { ...item, when: new Date(5) };
    };
    const { items } = await runJob(spiderWith(members), job, undefined, { pipelines: [stamp] });
    assert.equal(piped, 25);
    assert.deepEqual(items.slice(14, 16), [{ id: "14" }, { id: "15", when: new Date(5) }]);
    const { crawler } = crawlerFor(spiderWith(members), job, () => ({}));
    assert.equal(await writeFeed(`${job}.json`, crawler.items()), 40);
    assert.equal(JSON.parse(readFileSync(`${job}.json`, "utf8")).length, 40);
  });

  test("the crawl waits for a reader, and one that leaves unlocks the folder", async () => {
    const job = newJob();
    const { crawler, sent } = crawlerFor(spiderWith(members), job, () => ({}));
    for await (const _item of crawler.items()) {
      await new Promise((resolve) => setTimeout(resolve, 100));
      assert.ok(sent.length < 30, `${sent.length} were sent`);
      break;
    }
    assert.equal((await runJob(spiderWith(members), job)).items.length, 40);
  });

  test("what cannot be stored ends the run at once, and the mended spider goes on", async () => {
    class Book {
      id = "b";
    }
    const mistakes = [
      [() => at("b", () => ({ id: "b" })), /Cannot store the callback of .*\/b: .*this.parseBook/],
      [() => at("b", { meta: { book: new Book() } }), /meta.book is an instance of Book/],
      [() => new Book(), /Cannot store the item of .*\/a: item is an instance of Book/],
    ];
    for (const [mistake, message] of mistakes) {
      const job = newJob();
      const giving = (output) => ({
        startUrls: "http://shop.test/a",
        parse: ({ url }) =>
          url.endsWith("a") ? [{ id: "a" }, at("c"), output()] : { id: url.at(-1) },
      });
      const first = await runJob(spiderWith(giving(mistake)), job);
      assert.match(first.error.message, message);
      assert.deepEqual([pathsOf(first.sent), first.items], [["a"], []]);
      const second = await runJob(spiderWith(giving(() => at("b"))), job);
      assert.deepEqual(idsOf(second.items), ["a", "b", "c"]);
    }
  });

  test("a method that has gone ends the run, and costs nothing", async () => {
    const job = newJob();
    const starts = {
      startRequests() {
        return [at("a"), at("b", this.parseBook)];
      },
    };
    const whole = () => spiderWith({ ...starts, parseBook: () => ({ id: "book" }) });
    await runJob(whole(), job, undefined, { pageLimit: 1 });
    assert.match((await runJob(spiderWith(starts), job)).error.message, /needs parseBook/);
    assert.deepEqual(idsOf((await runJob(whole(), job)).items), ["a", "book"]);
  });
});
