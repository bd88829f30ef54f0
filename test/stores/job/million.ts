// A job's memory as its queue grows. `npm run soak:million -- SOURCE COUNT` tries other shapes.
import assert from "node:assert/strict";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Crawler, HttpResponse, Request, Spider } from "crazy-scrapy";
import { newJob } from "./support.ts";

const SOURCES = ["pages", "callback", "priorities", "generator"];
const [source = "pages", countText = "1000000"] = process.argv.slice(2);
const COUNT = Number(countText);
const HOSTS = 100;
const LINKS_PER_PAGE = source === "pages" ? 1000 : COUNT;
assert.ok(SOURCES.includes(source), `Give one of ${SOURCES.join(", ")}`);
setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");
const urlOf = (number) => `http://shop-${number % HOSTS}.test/books/${number}`;

class Million extends Spider {
  given = 0;

  *startRequests() {
    const count = source === "generator" ? COUNT : 1;
    for (let number = 0; number < count; number += 1) {
      yield new Request(urlOf(number), { dontFilter: true });
    }
  }

  *parse() {
    if (source === "generator" || (this.given > 0 && source !== "pages")) return;
    for (let link = 0; link < LINKS_PER_PAGE && this.given < COUNT; link += 1) {
      this.given += 1;
      yield new Request(urlOf(this.given), { priority: source === "priorities" ? -link : 0 });
    }
  }
}

const job = newJob();
const download = async (request) => new HttpResponse(request);
const settings = { job, download, obeyRobots: false, logLevel: "error" };
// With a delay, each host gives one page and the rest must wait.
const delay = source === "callback" || source === "priorities" ? 3_600_000 : 0;
const crawler = new Crawler(new Million(), { ...settings, delay });
const heaps = [];
crawler.events.on("scheduled", () => {
  const { scheduled } = crawler.stats;
  if (scheduled === COUNT) crawler.stop();
  if (scheduled % (COUNT / 5) !== 0) return;
  collectGarbage();
  const { heapUsed, rss } = process.memoryUsage();
  heaps.push(heapUsed);
  const sizes = `heap ${Math.round(heapUsed / 2 ** 20)} MiB, process ${Math.round(rss / 2 ** 20)} MiB`;
  console.log(`${scheduled} scheduled, ${crawler.engine.scheduler.size} queued: ${sizes}`);
});
const { leftOver } = await crawler.crawl();
assert.ok(heaps.at(-1) - heaps[0] < 40 * 2 ** 20, "The heap grows with the queue");

const began = performance.now();
const next = new Crawler(new Million(), settings);
next.events.once("started", () => next.stop());
assert.ok((await next.crawl()).leftOver >= leftOver - 5);
console.log(`The next run found the queue in ${Math.round(performance.now() - began)} ms.`);
