import { Crawler, CrawlSpider, LinkExtractor, Rule } from "crazy-scrapy";

const { startUrls, allow, slots, delay, queries, settings } = JSON.parse(process.argv[2]);

function* valuesIn(response) {
  for (const query of queries.page) yield* response.css(query).getAll();
  for (const row of response.css(queries.rows)) {
    for (const query of queries.row) yield row.css(query).get();
  }
}

class Titles extends CrawlSpider {
  startUrls = startUrls;
  rules = [
    new Rule(new LinkExtractor({ allow }), {
      callback: this.parseStartUrl,
      follow: true,
    }),
  ];

  *parseStartUrl(response) {
    const values = [response.css("title::text").get(), ...(queries ? valuesIn(response) : [])];
    yield { url: response.url, values };
  }
}

const crawler = new Crawler(new Titles(), {
  concurrency: slots,
  delay,
  obeyRobots: false,
  logLevel: "silent",
  ...settings,
});
const counts = { items: 0, values: 0 };
for await (const item of crawler.items()) {
  counts.items++;
  counts.values += item.values.filter(Boolean).length;
}
console.log(JSON.stringify(counts));
