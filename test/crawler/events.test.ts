import assert from "node:assert/strict";
import { Crawler, HttpResponse, Reactor, sleep, Spider, virtualClock } from "crazy-scrapy";
import { suite } from "../support/suite.ts";

const pathOf = (url) => new URL(url).pathname;

function crawlerFor(paths, settings) {
  const reactor = new Reactor(virtualClock());
  async function download(request) {
    await sleep(reactor, 100);
    const body = Buffer.from("User-agent: *\nCrawl-delay: 2");
    return new HttpResponse(request, { body, status: request.url.endsWith("/gone") ? 404 : 200 });
  }
  const startUrls = paths.map((path) => `http://shop.test${path}`);
  const spider = Object.assign(new Spider(), { startUrls, parse: () => ({}) });
  return new Crawler(spider, { reactor, download, logLevel: "silent", ...settings });
}

suite("The Crawler's own events", (test) => {
  test("tell of the start, robots.txt, each exchange and the end of each callback", async () => {
    const crawler = crawlerFor(["/a", "/gone"]);
    const heard = [];
    const hear = (name, tell) =>
      crawler.events.on(name, (...details) => heard.push(`${name} ${tell(...details)}`));
    hear("started", (spider, settings) => `${spider.name} ${settings.concurrency}`);
    hear("robotsAsked", (request, url) => `${pathOf(request.url)} ${pathOf(url)}`);
    hear("robotsRead", (request, crawlDelay) => `${pathOf(request.url)} ${crawlDelay}`);
    hear("sent", (request, host) => `${pathOf(request.url)} ${host.gap} ${host.readyAt}`);
    hear("received", (request, response) => `${pathOf(request.url)} ${response.status}`);
    hear("item", (request) => pathOf(request.url));
    hear("scraped", (request) => pathOf(request.url));
    await crawler.crawl();
    assert.deepEqual(heard, [
      "started Spider 5",
      "robotsAsked /a /robots.txt",
      "sent /robots.txt 0 0",
      "received /robots.txt 200",
      "robotsRead /a 2000",
      "sent /a 2000 4000",
      "received /a 200",
      "item /a",
      "scraped /a",
      "sent /gone 2000 6000",
      "received /gone 404",
      "scraped /gone",
    ]);
  });

  test("tell of back-pressure only when its cause changes", async () => {
    const crawler = crawlerFor(["/gone", "/a", "/b"], { obeyRobots: false, pageLimit: 1 });
    const causes = [];
    crawler.events.on("backPressure", (cause) => causes.push(cause));
    await crawler.crawl();
    assert.deepEqual(causes, ["pageLimit", undefined, "pageLimit"]);
  });
});
