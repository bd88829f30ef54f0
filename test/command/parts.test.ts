import assert from "node:assert/strict";
import { findSpider, loadSpider } from "#cli/load-spider";
import { parseOptions } from "#cli/options";
import { showProgress } from "#cli/progress";
import { recordSummary } from "#cli/summary";
import { Crawler, CrawlSpider, LinkExtractor, Rule, Spider } from "crazy-scrapy";
import { SITE, virtualSite } from "../../lessons/support/practice.ts";
import { suite } from "../support/suite.ts";

const onSite = (spider) => new Crawler(spider, { ...virtualSite(), logLevel: "silent" });
const settingsOf = (line) =>
  parseOptions(["node", "crazy-scrapy", "spider.ts", ...line.split(" ")]).settings;

async function summaryOf(fields) {
  const spider = Object.assign(new CrawlSpider(), { startUrls: [`${SITE}/news`] }, fields);
  const crawler = onSite(spider);
  const summarize = recordSummary(crawler, spider);
  return summarize((await crawler.crawl()).items).join("\n");
}

suite("The command's parts", (test) => {
  test("options come in either spelling, and only those given become settings", () => {
    assert.deepEqual(settingsOf("-o a.csv"), {});
    const expected = { depthLimit: 0, obeyRobots: false, followLinks: true, userAgent: "7" };
    assert.deepEqual(
      settingsOf("--depth-limit 0 --no-obey-robots --follow-links --user-agent 7"),
      expected,
    );
    assert.deepEqual(
      settingsOf("--depthLimit=0 --no-obeyRobots --followLinks --userAgent 7"),
      expected,
    );
  });

  test("the spider is the default export, or else the only one", async () => {
    const [One, two] = [class extends Spider {}, new Spider()];
    assert.equal(findSpider({ default: One, two }, "a.ts"), One);
    assert.equal(findSpider({ two, alias: two, Spider, helper() {} }, "a.ts"), two);
    assert.equal(findSpider({ default: { One } }, "a.cjs"), One);
    assert.throws(() => findSpider({ One, two }, "a.ts"), /several spiders/);
    assert.throws(() => findSpider({ default: 1 }, "a.ts"), /exports no spider/);
    await assert.rejects(loadSpider("me:secret@shop.test"), /no file '…@shop.test'.*https:/);
  });

  test("the summary says why nothing was scraped", async () => {
    const ruleFor = (allow) => new Rule(new LinkExtractor({ allow }));
    const offsite = await summaryOf({
      allowedDomains: "books.test",
      rules: [ruleFor(/binders/), ruleFor(/tome/)],
    });
    assert.match(offsite, /Dropped: off-site \(1\)\n {2}No link matched: rules\[1\]\n {2}No items/);
    assert.match(await summaryOf({ rules: [ruleFor(/tome/)] }), /No items: check the patterns/);
    assert.match(
      await summaryOf({ startUrls: [`${SITE}/staff`] }),
      /disallowed by robots.txt \(1\)/,
    );
    assert.match(await summaryOf({ startUrls: [] }), /no start request/);
  });

  test("the summary tells a rule whose links an earlier one took from one that matched none", async () => {
    const rules = [/binders/, /binders/, /tome/].map(
      (allow) => new Rule(new LinkExtractor({ allow })),
    );
    const summary = await summaryOf({ allowedDomains: "books.test", rules });
    assert.match(
      summary,
      /No link matched: rules\[2\]\n {2}An earlier rule took every link of: rules\[1\]\n/,
    );
  });

  test("on a terminal, the progress line makes way for a log line and is gone at the end", async () => {
    const { write, isTTY } = process.stderr;
    let screen = "";
    const drawn = new Promise(
      (resolve) => (process.stderr.write = (text) => (resolve(), Boolean((screen += text)))),
    );
    [process.stderr.isTTY, process.env.TERM] = [true, "xterm"];
    const hide = showProgress(onSite(new Spider()));
    await drawn;
    process.stderr.write("log\n");
    hide();
    Object.assign(process.stderr, { write, isTTY });
    assert.equal(
      screen,
      "\r\x1b[Kpages 0 (0.0/s)  queue 0  slots 0/5  items 0  errors 0\r\x1b[Klog\n",
    );
  });
});
