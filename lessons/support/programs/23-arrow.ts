// A job whose spider gives a callback that has no name.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Crawler, Spider, type HttpResponse } from "crazy-scrapy";
import { SITE, virtualSite } from "../practice.ts";

class Categories extends Spider {
  override startUrls = [SITE];

  override *parse(response: HttpResponse) {
    for (const link of response.css(".categories a")) {
      const category = link.text;
      yield response.follow(link, (page) => ({ category, books: page.css(".book").length }));
    }
  }
}

const job = mkdtempSync(join(tmpdir(), "lesson-23-"));
const crawler = new Crawler(new Categories(), { ...virtualSite(), job });
await crawler.crawl().catch((error: Error) => console.log(error.message.replaceAll(". ", ".\n")));
console.log(`Pages fetched: ${crawler.stats.responses}`);
rmSync(job, { recursive: true });
