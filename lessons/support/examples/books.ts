import { CrawlSpider, LinkExtractor, Rule, type HttpResponse } from "crazy-scrapy";

export default class Books extends CrawlSpider {
  startUrls = ["http://127.0.0.1:8000/"];
  rules = [
    new Rule(new LinkExtractor({ allow: /\/category\// })),
    new Rule(new LinkExtractor({ allow: /\/book\// }), { callback: this.parseBook }),
  ];

  *parseBook(response: HttpResponse) {
    yield { url: response.url, title: response.css("h1::text").get() };
  }
}
