// No mistake is met with silence, least of all one made by a person who knows Scrapy.
import assert from "node:assert/strict";
import { Crawler, CrawlSpider, LinkExtractor, Request, Rule, Spider } from "crazy-scrapy";
import { htmlResponse } from "../support/pages.ts";
import { suite } from "../support/suite.ts";
import { crawlVirtually, followAll, linksTo, pathsOf, SHOP, spiderWith } from "./support.ts";

suite("Mistakes", (test) => {
  const page = htmlResponse("");
  const REFUSED = [
    [() => new Request(SHOP, { dont_filter: true }), /Write dontFilter/],
    [() => page.follow("/", { cb_kwargs: {} }), /Write cbKwargs/],
    [() => page.follow("mailto:shop@books.test", { dont_filter: true }), /Write dontFilter/],
    [() => new Request(SHOP).replace({ dont_filter: true }), /Write dontFilter/],
    [() => new Request(SHOP, { colour: "red" }), /Unknown Request option "colour"/],
    [() => new Request(SHOP, { callback: "parse" }), /not its name/],
    [() => new Request(SHOP, "parse"), /\{ callback \}/],
    [() => new Request(SHOP, { priority: "high" }), /priority must be a number/],
    [() => new Rule(undefined, { process_links: () => [] }), /Write processLinks/],
    [() => new Rule({ allow: /a/ }), /new LinkExtractor/],
    [() => new LinkExtractor({ allow_domains: "a" }), /Write allowDomains/],
    [() => new LinkExtractor({ restrict_xpaths: "//a" }), /Write restrictCss/],
    [() => new LinkExtractor(/book/), /\{ allow/],
    [() => new Crawler(spiderWith(), { CONCURRENT_REQUESTS: 1 }), /Write concurrency/],
    [() => new Crawler(spiderWith({ settings: { DEPTH_LIMIT: 1 } })), /Write depthLimit/],
    [() => new Crawler(spiderWith(), { DOWNLOAD_DELAY: 1 }), /Write delay, which is in ms/],
    [() => new Crawler(spiderWith(), { DOWNLOAD_TIMEOUT: 9 }), /Write timeout, which is in ms/],
    [() => page.css("a").getall(), /Write getAll/],
    [() => page.css("a").extract_first(), /Write get\(\)/],
    [() => page.xpath("//a"), /Write css/],
    [() => page.request.cb_kwargs, /cb_kwargs is Scrapy's name/],
    [() => Object.assign(page.request, { dont_filter: true }), /dont_filter is Scrapy's name/],
    [() => page.urljoin(undefined), /needs an href/],
  ];
  for (const [mistake, advice] of REFUSED) {
    test(`an error says ${advice.source}`, () => assert.throws(mistake, advice));
  }

  const MEMBERS = {
    start: "startRequests",
    start_urls: "startUrls",
    start_requests: "startRequests",
    startURLs: "startUrls",
    allowed_domains: "allowedDomains",
    customSettings: "settings",
    custom_settings: "settings",
    handle_httpstatus_list: "allowStatus",
    download_delay: "settings = . delay ., which is in ms",
    parse_start_url: "parseStartUrl",
  };
  for (const [theirs, ours] of Object.entries(MEMBERS)) {
    test(`a spider's ${theirs} gets the reply ${ours}`, async () => {
      class Shop extends CrawlSpider {
        [theirs]() {}
      }
      assert.match(
        (await crawlVirtually(new Shop())).log,
        new RegExp(`warn: .*${theirs}. Write ${ours}`),
      );
    });
  }

  test("a Rule's callback that is undefined gets a warning, and one that is left out does not", async () => {
    const rules = [new Rule(), new Rule(undefined, { callback: undefined })];
    const { log } = await crawlVirtually(spiderWith({ rules }, CrawlSpider));
    assert.deepEqual(log.match(/callback of rules\[\d\]/g), ["callback of rules[1]"]);
  });

  test("a delay that can only be meant in seconds gets a warning", async () => {
    const logAt = async (delay) => (await crawlVirtually(spiderWith(), undefined, { delay })).log;
    assert.match(await logAt(0.25), /^warn: The delay is 0.25 ms.* write 250\.$/);
    assert.deepEqual([await logAt(0), await logAt(1)], ["", ""]);
  });

  test("each argument that is never read gets a warning, and a late read is in time", async () => {
    class Shop extends Spider {
      startUrls = [SHOP];
      series = "3";
      early = this.args.early;
      parse = () => ({ isFlagged: "flag" in this.args });
      closed = () => this.args.late;
    }
    const args = { series: "1", early: "", flag: "", late: "", "a-b": "", unset: undefined };
    const { log } = await crawlVirtually(new Shop(args));
    const unread = log.match(/(?<=never read )\S+/g);
    assert.deepEqual(unread, ["this.args.series.", 'this.args["a-b"].']);
    assert.match(log, /= this.args.series \?\? "default"/);
  });

  test("a Selector in an item reaches a pipeline as it is", async () => {
    const spider = spiderWith({ parse: (response) => ({ title: response.css("h1::text") }) });
    const pipelines = [({ title }) => ({ title: title.get() })];
    const { items } = await crawlVirtually(spider, () => "<h1>Emma</h1>", { pipelines });
    assert.deepEqual(items, [{ title: "Emma" }]);
  });

  test("rules on a plain Spider get a warning", async () => {
    const { log } = await crawlVirtually(spiderWith({ rules: [new Rule()] }, Spider));
    assert.match(log, /only a CrawlSpider/);
  });

  test("a link that cannot be fetched is dropped and counted, and the rest are followed", async () => {
    const links = linksTo(
      "mailto:a@shop.test",
      "javascript:go()",
      "http://[",
      "ftp://me:secret@a/",
      "/b",
    );
    const spider = spiderWith({ startUrls: "http://me:pass@shop.test/", parse: followAll });
    const answer = (path) => (path === "/" ? links : "");
    const { items, stats, log } = await crawlVirtually(spider, answer, { logLevel: "debug" });
    assert.deepEqual([pathsOf(items), stats.drops, stats.errors], [["/", "/b"], { notHttp: 4 }, 0]);
    assert.doesNotMatch(log, /secret/);
  });
});
