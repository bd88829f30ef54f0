// The spider and the site of the folder `format-1`, which was stopped in mid-crawl and must always
// open. Never make that folder again: a new format gets a new one beside it.
import { CrawlSpider, LinkExtractor, Request, Rule } from "crazy-scrapy";

export class FormatOne extends CrawlSpider {
  name = "format-1";
  startUrls = "http://shop.test/";
  rules = [new Rule(new LinkExtractor({ allow: "book" }), { callback: this.parseBook })];

  *parseStartUrl() {
    yield { id: "start", when: new Date(5), size: 2n };
    yield new Request("http://shop.test/order", {
      method: "POST",
      body: Uint8Array.of(0, 255),
      headers: { "x-key": "k" },
      callback: this.parseOrder,
      cbKwargs: { tags: new Set(["a"]) },
      priority: -1,
    });
  }

  parseBook({ url, text }) {
    return { id: new URL(url).pathname, cookie: text };
  }

  parseOrder({ request }, { tags }) {
    return { id: "order", body: request.body, key: request.headers.get("x-key"), tags };
  }
}

export function formatOneSite(path, cookie) {
  if (path === "/book/3") return { status: 302, headers: { location: "/book/1" } };
  if (path !== "/") return { body: cookie };
  const body = [1, 2, 3, 4].map((number) => `<a href="/book/${number}">`).join("");
  return { headers: { "set-cookie": "sid=1" }, body };
}
