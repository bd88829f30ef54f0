import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DurableQueue, type Shelf } from "#stores/durable-queue";
import { Crawler, Request, Scheduler, sleep, Spider } from "crazy-scrapy";
import type { HttpResponse, Queue } from "crazy-scrapy";
import { heading } from "./support/heading.ts";
import { SITE, virtualSite } from "./support/practice.ts";
import { Books } from "./support/programs/23-books.ts";

/** It stands in for a disk: it is all that the second run gets from the first. */
type Disk = Map<number, Request>;

const numberOf = ({ url }: { url: string }): string => url.slice(-1);
const nineReviews = Array.from({ length: 9 }, (_, index) => `${SITE}/review/${index + 1}`);

class Reviews extends Spider {
  /** A page takes 50 ms to come. Its item follows 10 ms later, and the callback ends after 20. */
  override async *parse(response: HttpResponse) {
    const { reactor } = this.crawler.settings;
    await sleep(reactor, 10);
    yield { review: numberOf(response) };
    await sleep(reactor, 10);
  }
}

/** One run, with three slots. At `crashAt` its loop stops dead, and nothing gets to tidy up. */
async function run(queue: Queue, startUrls: string[], crashAt = Infinity): Promise<string> {
  const spider = new Reviews();
  spider.startUrls = startUrls;
  const site = virtualSite();
  const crawler = new Crawler(spider, { ...site, queue, concurrency: 3, obeyRobots: false });
  const reviews: unknown[] = [];
  crawler.events.on("item", (_request, item) => reviews.push(item.review));
  if (crashAt < Infinity) site.reactor.callLater(crashAt, () => site.reactor.stop());
  await Promise.allSettled([crawler.crawl()]);
  return reviews.join(" ") || "nothing";
}

async function crashAndResume(queueOn: (disk: Disk) => Queue, crashAt: number): Promise<void> {
  const disk: Disk = new Map();
  const before = await run(queueOn(disk), nineReviews, crashAt);
  console.log(`Scraped before the crash at ${crashAt} ms: ${before}`);
  console.log(`  left on disk: ${Array.from(disk.values(), numberOf).join(" ")}`);
  console.log(`  scraped by the next run: ${await run(queueOn(disk), [])}`);
}

heading("1. A queue on disk");
function queueOnDisk(disk: Disk): Queue {
  let count = 0;
  return {
    get size() {
      return disk.size;
    },
    enqueue(request) {
      count += 1;
      disk.set(count, request);
    },
    next() {
      const [oldest] = disk.keys();
      if (oldest === undefined) return undefined;
      const request = disk.get(oldest);
      disk.delete(oldest);
      return request;
    },
  };
}
await crashAndResume(queueOnDisk, 80);

heading("2. Forget it only when it is done");
function durableQueueOn(disk: Disk): Queue {
  const shelf: Shelf = {
    entries: () => Array.from(disk, ([id, request]) => ({ id, request })),
    put: (id, request) => disk.set(id, request),
    delete: (id) => disk.delete(id),
  };
  return new DurableQueue(new Scheduler(), shelf);
}
await crashAndResume(durableQueueOn, 80);

heading("3. A crash inside a callback");
await crashAndResume(durableQueueOn, 55);
await crashAndResume(durableQueueOn, 65);

heading("4. A real job, and a real kill");
const job = mkdtempSync(join(tmpdir(), "lesson-23-"));
process.on("exit", () => rmSync(job, { recursive: true, force: true }));
const doomed = join(import.meta.dirname, "support/programs/23-killed.ts");
spawnSync(process.execPath, [...process.execArgv, doomed, job], { stdio: "inherit" });

for (const name of ["second", "third"]) {
  const crawler = new Crawler(new Books(), { ...virtualSite(), job, logLevel: "error" });
  const titles: unknown[] = [];
  for await (const book of crawler.items()) titles.push(book.title);
  const fetched = crawler.stats.responses === 0 ? "nothing" : "what was left";
  const books = `${titles.length} books, ${new Set(titles).size} of them different`;
  console.log(`The ${name} run fetched ${fetched}, and gave ${books}.`);
}
