// node ours.js START_URL SLOTS
import { Crawler, CrawlSpider, LinkExtractor, Rule } from "crazy-scrapy";

const [startUrl, slots] = process.argv.slice(2);
const { hostname, origin } = new URL(startUrl);

class Titles extends CrawlSpider {
  startUrls = [startUrl];
  allowedDomains = [hostname];
  rules = [
    new Rule(new LinkExtractor({ allow: `^${origin.replaceAll(".", "\\.")}/` }), {
      callback: this.parseStartUrl,
      follow: true,
    }),
  ];

  *parseStartUrl(response) {
    yield { url: response.url, title: response.css("title::text").get() };
  }
}

const settings = { concurrency: Number(slots), obeyRobots: false, logLevel: "silent" };
const counts = { items: 0, titles: 0 };
for await (const item of new Crawler(new Titles(), settings).items()) {
  counts.items++;
  if (item.title) counts.titles++;
}
console.log(JSON.stringify(counts));
