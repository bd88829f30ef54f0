// V8 keeps a piece of a long string as a view of the whole, so one kept href could hold its page.
import assert from "node:assert/strict";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { CrawlSpider, Rule } from "crazy-scrapy";
import { suite } from "../support/suite.ts";
import { finish, linksTo, SHOP, spiderWith, virtualCrawler } from "./support.ts";

const PAGES = 50;
setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

function heapInUse() {
  collectGarbage();
  return process.memoryUsage().heapUsed;
}

suite("Kept pages", (test) => {
  test("a queued request does not keep the page that linked to it", async () => {
    const lists = Array.from({ length: PAGES }, (_, list) => `/list/${list}`);
    let growth;
    function answer(path) {
      if (path === "/") return linksTo(...lists);
      if (path.startsWith("/list")) {
        const link = `<a href="${SHOP}/product${path}/details.html">More about ${path}</a>`;
        return `${link}<p>${"word ".repeat(200_000)}`;
      }
      // The one slot has reached the first product, so all the others wait in the queue.
      growth ??= heapInUse() - before;
      return "";
    }
    const spider = spiderWith({ rules: [new Rule()] }, CrawlSpider);
    const before = heapInUse();
    const { stats } = await finish(virtualCrawler(spider, answer, { concurrency: 1 }));
    assert.equal(stats.responses, 1 + 2 * PAGES);
    assert.ok(growth < 10e6, `${growth} bytes`);
  });
});
