import { setTimeout as sleep } from "node:timers/promises";
import { Crawler } from "crazy-scrapy";
import { Redis } from "ioredis";
import { withServer } from "../../support/server.ts";
import { suite } from "../../support/suite.ts";
import { canRunRedis, withRedis } from "./server.ts";

export { sleep };

/** Like `suite`. Each test gets a Redis of its own, run with the test's `options`. */
export function redisSuite(title, declare) {
  if (!canRunRedis(`"${title}"`)) return;
  suite(title, (test) => {
    declare((rule, body, ...options) => {
      test(rule, () => withRedis(options, body), { deadline: 60_000 });
    });
  });
}

/** Sends one command, and gives the answer. */
export async function ask(server, command, ...args) {
  const client = new Redis(server.url, { retryStrategy: () => null });
  try {
    return await client.call(command, ...args);
  } finally {
    client.disconnect();
  }
}

/** Does to a killed worker's locks what 20 s would. */
export async function lapseLocks(server) {
  const locks = await ask(server, "keys", "*:lock");
  if (locks.length > 0) await ask(server, "del", ...locks);
}

export async function until(isTrue) {
  while (!(await isTrue())) await sleep(10);
}

/** A worker in this process. `done` gives its stats, once `items` is whole. */
export function startWorker(server, spider, settings = {}) {
  const crawler = new Crawler(spider, { redis: server.url, logLevel: "silent", ...settings });
  const worker = { crawler, items: [], warnings: [], isClosed: false };
  crawler.events.on("warning", (message) => worker.warnings.push(message));
  worker.done = (async () => {
    for await (const item of crawler.items()) worker.items.push(item);
    return crawler.stats;
  })();
  void Promise.allSettled([worker.done]).then(() => (worker.isClosed = true));
  return worker;
}

/** Runs `count` workers to their end. Gives all their items, and the sums of their stats. */
export async function runWorkers(server, count, makeSpider, settings = {}) {
  const workers = Array.from({ length: count }, () => startWorker(server, makeSpider(), settings));
  const stats = await Promise.all(workers.map((worker) => worker.done));
  return { workers, items: workers.flatMap((worker) => worker.items), stats: stats.reduce(add) };
}

function add(one, other) {
  const sum = { ...one };
  for (const [name, value] of Object.entries(other)) {
    if (typeof value === "number") sum[name] = (one[name] ?? 0) + value;
    else if (typeof value === "object") sum[name] = add(one[name], value);
    else if (value !== one[name]) sum[name] = [one[name], value];
  }
  return sum;
}

/** Serves `/`, which links to `/1` to `/count`, which link home. `wait(path)` may hold a reply up. */
export function withPages(count, wait, use) {
  const hits = [];
  const paths = Array.from({ length: count }, (_, index) => `/${index + 1}`);
  async function handle({ url }, reply) {
    if (url === "/robots.txt") return reply.writeHead(404).end();
    hits.push(url);
    await wait(url, hits);
    const links = (url === "/" ? paths : ["/"]).map((path) => `<a href="${path}">A page</a>`);
    reply.writeHead(200, { "content-type": "text/html" }).end(links.join(""));
  }
  return withServer(handle, (origin) => use({ origin, hits, all: ["/", ...paths].sort() }));
}
