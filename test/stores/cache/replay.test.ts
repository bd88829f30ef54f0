import assert from "node:assert/strict";
import { Request, Scheduler } from "crazy-scrapy";
import Bookshop from "../../../lessons/support/examples/bookshop.ts";
import { SITE, virtualSite } from "../../../lessons/support/practice.ts";
import { crawlBookshop } from "../../support/bookshop.ts";
import { newFolder } from "../../support/new-folder.ts";
import { suite } from "../../support/suite.ts";
import { links, run, SHOP, spiderOf, walker } from "./support.ts";

const chainOf = (count) => (path) => {
  const number = Number(path.slice(1));
  return number < count ? links([`/${number + 1}`]) : "the end";
};

suite("A second run from the cache", (test) => {
  test("gives the practice site's books, past its cookie wall, and sends nothing", async () => {
    const cache = newFolder();
    const first = await crawlBookshop({ cache }, new Bookshop(SITE));
    const sent = [];
    const site = virtualSite();
    function download(request) {
      sent.push(request.url);
      return site.download(request);
    }
    const second = await crawlBookshop({ ...site, download, cache }, new Bookshop(SITE));
    const byUrl = (one, other) => one.url.localeCompare(other.url);
    assert.deepEqual(sent, []);
    assert.ok(first.books.some(({ url }) => url.endsWith("opticks")));
    assert.deepEqual(second.books.sort(byUrl), first.books.sort(byUrl));
  });

  test("repeats redirects, a meta refresh, a 404 and a missing robots.txt, and counts the hits", async () => {
    const pages = {
      "/": links(["/old", "/moved", "/gone"]),
      "/old": { status: 301, headers: { location: "/new" } },
      "/moved": `<meta http-equiv="refresh" content="0; url=/here">`,
      "/new": "new",
      "/here": "here",
    };
    const site = (path) => pages[path] ?? { status: 404 };
    const cache = newFolder();
    const first = await run(cache, site, walker(), { obeyRobots: true });
    const second = await run(cache, site, walker(), { obeyRobots: true });
    assert.equal(first.stats.cacheHits, 0);
    assert.deepEqual(second.sent, []);
    assert.deepEqual(second.items, first.items);
    assert.deepEqual(second.stats, { ...first.stats, cacheHits: 7 });
  });

  test("waits for no delay, Crawl-delay or Retry-After, with our queue or another", async () => {
    let isBusy = true;
    function site(path) {
      if (path === "/robots.txt") return "User-agent: *\nCrawl-delay: 5";
      if (path === "/") return links(["/1", "/2", "/3", "/4"]);
      if (path !== "/2" || !isBusy) return "page";
      isBusy = false;
      return { status: 429, headers: { "retry-after": "60" } };
    }
    const cache = newFolder();
    const settings = { obeyRobots: true, delay: 1000 };
    const first = await run(cache, site, walker(), settings);
    assert.ok(first.took > 60_000);
    for (const queue of [undefined, new Scheduler()]) {
      const second = await run(cache, site, walker(), { ...settings, queue });
      assert.deepEqual([second.sent, second.took, second.items], [[], 0, first.items]);
    }
  });

  test("keeps the delay between the misses of a half-filled cache", async () => {
    const cache = newFolder();
    await run(cache, () => "page", walker(["/1", "/3", "/5"]));
    const all = walker(["/1", "/2", "/3", "/4", "/5", "/6"]);
    const { sent, times } = await run(cache, () => "page", all, { delay: 1000 });
    assert.deepEqual(sent, ["/2", "/4", "/6"]);
    assert.deepEqual(times, [0, 1000, 2000]);
  });

  test("asks again after a failure that may pass, until it has passed", async () => {
    const failures = [408, 425, 429, 500, 503, 507, 521].map((status) => () => ({ status }));
    failures.push(() => ({ status: 403, headers: { "retry-after": "1" } }));
    failures.push(() => assert.fail("The connection was reset"));
    for (const fail of failures) {
      const cache = newFolder();
      await run(cache, fail, walker());
      assert.deepEqual((await run(cache, () => "up", walker())).sent, ["/"]);
      assert.deepEqual((await run(cache, fail, walker())).items, [{ path: "/", text: "up" }]);
    }
  });

  test("sends every unsafe method again, and fetches the page that it leads to", async () => {
    for (const method of ["POST", "PUT", "PATCH", "DELETE"]) {
      let orders = 0;
      function site(path) {
        if (path === "/result") return `order ${orders}`;
        orders += 1;
        return { status: 303, headers: { location: "/result" } };
      }
      const spider = () =>
        spiderOf({
          startRequests: () => [new Request(`${SHOP}/order`, { method, body: "emma" })],
          parse: ({ text }) => ({ text }),
        });
      const cache = newFolder();
      await run(cache, site, spider());
      assert.deepEqual((await run(cache, site, spider())).items, [{ text: "order 2" }]);
    }
  });

  test("gives a spider that asks again each reply in its turn", async () => {
    let asked = 0;
    function site() {
      asked += 1;
      return asked < 30 ? `pending ${asked}` : "ready";
    }
    const poller = () =>
      spiderOf({
        startUrls: [SHOP],
        *parse({ text, request }) {
          yield { text };
          if (text !== "ready") yield request.replace({ dontFilter: true });
        },
      });
    const cache = newFolder();
    const first = await run(cache, site, poller());
    const second = await run(cache, site, poller());
    assert.equal(first.items.length, 30);
    assert.deepEqual([second.sent, second.items], [[], first.items]);
  });

  test("does not give a body that is past today's maxBodySize", async () => {
    const cache = newFolder();
    await run(cache, () => "12345", walker());
    assert.deepEqual((await run(cache, () => "1", walker(), { maxBodySize: 5 })).sent, []);
    assert.deepEqual((await run(cache, () => "1", walker(), { maxBodySize: 4 })).sent, ["/"]);
  });

  test("obeys Vary: Referer and Vary: *, and otherwise takes a page from any Referer", async () => {
    for (const [vary, expected] of [
      ["Accept", ["/b"]],
      ["Accept, Referer", ["/b", "/page"]],
      ["*", ["/b", "/page"]],
    ]) {
      const site = (path) => (path === "/page" ? { headers: { vary } } : links(["/page"]));
      const cache = newFolder();
      await run(cache, site, walker(["/a"]));
      assert.deepEqual((await run(cache, site, walker(["/b"]))).sent, expected);
    }
  });

  test("gives public pages in the order in which they came, so the same link wins", async () => {
    const pages = {
      "/": links(["/slow", "/quick"]),
      "/slow": { body: links(["/shared", "/late"]), latency: 500 },
      "/quick": links(["/early", "/shared"]),
    };
    const site = (path) => pages[path] ?? "the end";
    const spider = () =>
      spiderOf({
        startUrls: [`${SHOP}/`],
        *parse(response) {
          yield { url: response.url, referer: response.request.referer };
          yield* response.followAll("a");
        },
      });
    for (const limits of [{}, { pageLimit: 3 }]) {
      const cache = newFolder();
      const first = await run(cache, site, spider(), limits);
      for (const concurrency of [5, 1, 16]) {
        const again = await run(cache, site, spider(), { ...limits, concurrency });
        assert.deepEqual([again.sent, again.items], [[], first.items]);
      }
    }
  });

  test("keeps the order of two replies that were under way together", async () => {
    const site = (path) => ({ body: path, latency: path === "/slow" ? 500 : 10 });
    const cache = newFolder();
    for (const sent of [["/slow", "/quick"], []]) {
      const order = [];
      const spider = spiderOf({
        startUrls: [`${SHOP}/slow`, `${SHOP}/quick`],
        parse: (response) => void order.push(response.text),
      });
      assert.deepEqual((await run(cache, site, spider)).sent, sent);
      assert.deepEqual(order, ["/quick", "/slow"]);
    }
  });

  test("start requests that wait for a page wait little, and with dontWait not at all", async () => {
    for (const [headers, meta, longest] of [
      [{}, {}, 1100],
      [{ "set-cookie": "id=1" }, { dontWait: true }, 100],
    ]) {
      const site = (path) => ({ headers, body: path });
      const cache = newFolder();
      await run(cache, site, walker(["/a", "/b"]));
      const spider = spiderOf({
        async *startRequests() {
          let callback;
          const page = new Promise((resolve) => (callback = resolve));
          yield new Request(`${SHOP}/b`, { meta, callback });
          await page;
        },
      });
      const { took, stats } = await run(cache, site, spider);
      assert.equal(stats.responses, 1);
      assert.ok(took < longest, `It took ${took} ms`);
    }
  });

  test("goes on where a shorter run ended", async () => {
    const cache = newFolder();
    await run(cache, chainOf(5), walker(["/1"]), { pageLimit: 3 });
    assert.deepEqual((await run(cache, chainOf(5), walker(["/1"]))).sent, ["/4", "/5"]);
  });
});
