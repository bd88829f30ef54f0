import { Crawler, CrawlSpider, LinkExtractor, Rule, type HttpResponse } from "crazy-scrapy";
import fetch from "node-fetch";
import { heading } from "./support/heading.ts";
import { serveSite } from "./support/practice.ts";
import { fetchSideBySide } from "./support/solutions/01.ts";

const site = await serveSite();

heading("1. Where we are going");
class Books extends CrawlSpider {
  startUrls = [site];
  rules = [
    new Rule(new LinkExtractor({ allow: /\/category\// })),
    new Rule(new LinkExtractor({ allow: /\/book\// }), { callback: this.parseBook }),
  ];

  *parseBook(response: HttpResponse) {
    yield { title: response.css("h1::text").get() };
  }
}

const titles: string[] = [];
for await (const book of new Crawler(new Books(), { concurrency: 16, logLevel: "error" }).items()) {
  titles.push(String(book.title));
}
console.log(`${titles.length} books: ${titles.sort().slice(0, 4).join(", ")}, …`);

heading("2. Ten slow pages");
const urls = Array.from({ length: 10 }, (_, index) => `${site}/review/${index + 1}`);
const fetchPage = async (url: string): Promise<string> => (await fetch(url)).text();

async function time(label: string, work: () => Promise<unknown>): Promise<void> {
  const start = performance.now();
  await work();
  console.log(`${label.padEnd(16)} took ${Math.round(performance.now() - start)} ms`);
}

await time("in turn", async () => {
  for (const url of urls) await fetchPage(url);
});
await time("all at once", () => Promise.all(urls.map(fetchPage)));
await time("three at a time", () => fetchSideBySide(urls, 3, fetchPage));
