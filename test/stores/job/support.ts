import { join } from "node:path";
import { ClassicLevel } from "classic-level";
import { Crawler, HttpResponse, Reactor, sleep, virtualClock } from "crazy-scrapy";
import { makeFolder } from "../../command/support.ts";

export const newJob = () => join(makeFolder(), "job");
export const idsOf = (items) => items.map(({ id }) => id).sort();

/** A Crawler on a virtual clock. `answer(path, cookie, request)` is the site; `sent` lists the URLs. */
export function crawlerFor(spider, job, answer, settings = {}) {
  const reactor = new Reactor(virtualClock());
  const sent = [];
  async function download(request) {
    sent.push(request.url);
    await sleep(reactor, 10);
    const { pathname } = new URL(request.url);
    const reply = answer(pathname, request.headers.get("cookie"), request) ?? {};
    return new HttpResponse(request, { ...reply, body: Buffer.from(reply.body ?? "") });
  }
  const standard = { job, reactor, download, obeyRobots: false, logLevel: "silent" };
  const crawler = new Crawler(spider, { ...standard, ...settings });
  return { crawler, sent, reactor };
}

/** One run. Gives what `items()` gave, the URLs that were sent, and the error if there was one. */
export async function runJob(spider, job, answer = () => ({}), settings = {}, prepare = () => {}) {
  const run = crawlerFor(spider, job, answer, settings);
  const result = { ...run, stats: run.crawler.stats, items: [], warnings: [], error: undefined };
  run.crawler.events.on("warning", (message) => result.warnings.push(message));
  prepare(run);
  try {
    for await (const item of run.crawler.items()) result.items.push(item);
  } catch (error) {
    result.error = error;
  }
  return result;
}

/** While `work` runs, the disk takes this many writes and then is full. To a job, that is a crash. */
export async function withRoomFor(writes, work) {
  const { prototype } = ClassicLevel;
  const original = Reflect.get(prototype, "_chainedBatch");
  let left = writes;
  prototype._chainedBatch = function () {
    const batch = original.call(this);
    left -= 1;
    if (left < 0)
      batch._write = () => Promise.reject(new Error("IO error: No space left on device"));
    return batch;
  };
  try {
    return await work();
  } finally {
    prototype._chainedBatch = original;
  }
}
