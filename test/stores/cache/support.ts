import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Crawler, HttpResponse, Reactor, sleep, Spider, virtualClock } from "crazy-scrapy";

export const SHOP = "http://shop.test";

export function filesIn(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.filter((one) => one.isFile()).map((one) => join(one.parentPath, one.name));
}

export function spiderOf(members) {
  return Object.assign(new Spider(), members);
}

/** Gives each page's path and text as an item, and follows its links. */
export function walker(paths = ["/"]) {
  return spiderOf({
    startUrls: paths.map((path) => SHOP + path),
    *parse(response) {
      yield { path: response.url.replace(SHOP, ""), text: response.text };
      yield* response.followAll("a");
    },
  });
}

/**
 * One run on a virtual clock. `site(path, request)` gives a page's text, or a reply with a `body`,
 * `status`, `headers` and `latency`. The items come back sorted.
 */
export async function run(cache, site, spider, settings = {}) {
  const reactor = new Reactor(virtualClock());
  const sent = [];
  const times = [];
  async function download(request) {
    const path = request.url.replace(SHOP, "");
    sent.push(request.method === "GET" ? path : `${request.method} ${path}`);
    times.push(reactor.clock.now());
    const given = site(path, request);
    const {
      body = "",
      latency = 10,
      ...reply
    } = typeof given === "string" ? { body: given } : given;
    await sleep(reactor, latency);
    return new HttpResponse(request, { ...reply, body: Buffer.from(body) });
  }
  const defaults = { cache, reactor, download, obeyRobots: false, logLevel: "silent" };
  const crawler = new Crawler(spider, { ...defaults, ...settings });
  const items = [];
  const warnings = [];
  crawler.events.on("item", (_request, item) => items.push(item));
  crawler.events.on("warning", (message) => warnings.push(message));
  const stats = await crawler.crawl();
  items.sort((one, other) => JSON.stringify(one).localeCompare(JSON.stringify(other)));
  return { items, sent, times, stats, warnings, took: reactor.clock.now() };
}

export const links = (paths) => paths.map((path) => `<a href="${path}">link</a>`).join("");
