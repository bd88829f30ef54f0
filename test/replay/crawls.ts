// Small made-up crawls on the virtual clock, for the replay's tests in Node and in Chromium.
import { Recorder } from "#cli/replay/record/recorder";
import { buildEmptyPage, fillPage } from "#cli/replay/save";
import { Crawler, CrawlSpider, HttpResponse, LinkExtractor } from "crazy-scrapy";
import { Reactor, Rule, sleep, Spider, virtualClock } from "crazy-scrapy";

export const SHOP = "http://shop.test";

export const linksTo = (...hrefs) => hrefs.map((href) => `<a href="${href}">more</a>`).join("");
export const movedTo = (location) => ({ status: 301, headers: { location } });

/**
 * The settings for a web of these pages, by URL or by path in the shop. A page is its markup, a
 * reply, or a list of those for one try after another. `pages` may also be a function of the URL.
 */
export function web(pages, latencyOf = (_url) => 100) {
  const reactor = new Reactor(virtualClock());
  const tries = new Map();
  async function download(request) {
    const { url } = request;
    const page =
      typeof pages === "function" ? pages(url) : (pages[url] ?? pages[url.replace(SHOP, "")]);
    const replies = [page ?? { status: 404 }].flat();
    const count = tries.get(url) ?? 0;
    if (replies.length > 1) tries.set(url, count + 1);
    const reply = replies[count] ?? replies.at(-1);
    const { status, headers, body = "" } = typeof reply === "string" ? { body: reply } : reply;
    await sleep(reactor, latencyOf(url));
    const allHeaders = { "content-type": "text/html", ...headers };
    return new HttpResponse(request, { status, headers: allHeaders, body: Buffer.from(body) });
  }
  return { reactor, download, logLevel: "silent" };
}

/** Starts at these paths of the shop or URLs. By default it gives an item, and follows every link. */
export function spiderAt(starts, members = {}) {
  function* parse(response) {
    yield { url: response.url };
    yield* response.followAll("a");
  }
  const startUrls = [starts].flat().map((start) => new URL(start, SHOP).href);
  return Object.assign(new Spider(), { startUrls, parse }, members);
}

export function spiderWithRules(rules, members = {}) {
  return Object.assign(new CrawlSpider(), { startUrls: `${SHOP}/`, rules }, members);
}

export const ruleFor = (options, ruleOptions) => new Rule(new LinkExtractor(options), ruleOptions);

/** Crawls, and gives the recording as the page would get it. `run` may drive the Crawler. */
export async function record(
  spider,
  settings,
  { limits, run = (crawler) => crawler.crawl() } = {},
) {
  const crawler = new Crawler(spider, settings);
  const recorder = new Recorder(crawler.engine, limits);
  await run(crawler);
  return { recording: JSON.parse(JSON.stringify(recorder.finish())), stats: crawler.stats };
}

export const pageOf = (recording) => [...fillPage(buildEmptyPage(), recording)].join("");

/** Five hosts, each of which keeps its requests waiting in a way of its own. */
export function manyHosts() {
  const paths = Array.from({ length: 6 }, (_none, index) => `/catalogue/spring/shelf-${index + 1}`);
  const hosts = ["calm", "polite", "busy", "shaky", "slow-robots"].map(
    (name) => `http://${name}.test`,
  );
  const special = {
    "http://polite.test/robots.txt": "User-agent: *\nCrawl-delay: 2",
    "http://slow-robots.test/robots.txt": [{ status: 503 }, `User-agent: *\nDisallow: ${paths[5]}`],
    [`http://busy.test${paths[1]}`]: [{ status: 429, headers: { "retry-after": "5" } }, ""],
    [`http://shaky.test${paths[0]}`]: [{ status: 500 }, ""],
    [`http://shaky.test${paths[3]}`]: { status: 500 },
    [`http://calm.test${paths[2]}`]: movedTo(paths[0]),
    [`http://calm.test${paths[4]}`]: linksTo("http://elsewhere.test/", "/新闻"),
  };
  const pageAt = (url) => {
    if (url.endsWith("/robots.txt")) return special[url];
    return special[url] ?? (url.endsWith(".test/") ? linksTo(...paths) : "");
  };
  const latencyOf = (url) =>
    url.includes("slow-robots.test/robots") ? 900 : 120 + (url.length % 7) * 40;
  const spider = spiderAt([...hosts, `${hosts.at(-1)}/about`], {
    name: "FiveShops",
    allowedDomains: hosts,
  });
  return { spider, settings: { ...web(pageAt, latencyOf), concurrency: 3, delay: 400 } };
}

/** Each page gives an item, and links to ten others. */
export function largeSite(size) {
  const numberOf = (url) => Number(url.split("/").at(-1));
  const pageAt = (url) =>
    linksTo(
      ...Array.from({ length: 10 }, (_none, link) => `/page/${(numberOf(url) * 10 + link) % size}`),
    );
  const settings = web(pageAt, (url) => 20 + ((numberOf(url) * 37) % 90));
  return {
    spider: spiderAt("/page/0"),
    settings: { ...settings, obeyRobots: false, concurrency: 8 },
  };
}
