import { setTimeout as wait } from "node:timers/promises";
import { Crawler, Deferred, Spider } from "crazy-scrapy";
import type { HttpResponse, Settings } from "crazy-scrapy";
import { heading } from "./support/heading.ts";
import { serveSite } from "./support/practice.ts";
import { hasRedisServer, HOW_TO_GET_REDIS, RedisServer } from "./support/redis-server.ts";

if (!hasRedisServer()) {
  console.log(`This program needs redis-server, which is not on PATH. ${HOW_TO_GET_REDIS}`);
  console.log("The lesson shows what it prints, and the exercise needs no server.");
  process.exit(0);
}
const server = await new RedisServer().start();
const shop = await serveSite();

class Books extends Spider {
  startUrls = [shop];

  *parse(response: HttpResponse) {
    yield* response.followAll(".categories a, a.next");
    yield* response.followAll(".book a", this.parseBook);
  }

  parseBook(response: HttpResponse) {
    return { title: response.css("h1::text").get() };
  }
}

/** A worker. These share one process, but nothing else that workers on several machines would not. */
function makeWorker(settings: Settings): Crawler {
  return new Crawler(new Books(), { ...settings, logLevel: "silent" });
}

/** Runs the workers side by side, and prints what they did between them. */
async function crawlTogether(workers: Crawler[]): Promise<void> {
  const pages: string[] = [];
  for (const { events } of workers) events.on("response", ({ url }) => pages.push(url));
  const stats = await Promise.all(workers.map((worker) => worker.crawl()));
  console.log(`${pages.length} pages were scraped, and ${new Set(pages).size} were different`);
  console.log(`The workers closed as: ${stats.map(({ reason }) => reason).join(", ")}`);
}

heading("1. Three workers that share nothing");
await crawlTogether([makeWorker({}), makeWorker({}), makeWorker({})]);

heading("2. Three workers that share a Redis");
const shared = { redis: server.url };
await crawlTogether([makeWorker(shared), makeWorker(shared), makeWorker(shared)]);

heading("3. Bo joins while Ada holds the only page");
const redis = `${server.url}#part-3`;
const adaHasPage = new Deferred();
function neverAnswer(): Promise<HttpResponse> {
  adaHasPage.callback();
  return new Promise(() => {});
}
const ada = makeWorker({ redis, download: neverAnswer, obeyRobots: false });
await Promise.race([adaHasPage, ada.crawl()]);
console.log("Ada is downloading the home page. Nothing is waiting.");

const bo = makeWorker({ redis });
const boHasClosed = await Promise.race([bo.crawl().then(() => true), wait(2000, false)]);
console.log(boHasClosed ? "Bo has closed." : "Two seconds later, Bo is still open.");
ada.stop();
console.log(`Ada is stopped, with ${(await ada.crawl()).items} books.`);
console.log(`Bo ends with ${(await bo.crawl()).items} books.`);

heading("4. A worker comes when all is done");
const late = makeWorker({ redis: server.url });
late.events.on("warning", (message) => console.log(message.replace(/redis-cli .*/, "redis-cli …")));
await crawlTogether([late]);

await server.stop();
