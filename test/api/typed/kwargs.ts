import { CrawlSpider, Request, Rule, type HttpResponse } from "crazy-scrapy";

interface Listing {
  title: string;
}

const listing: Listing = { title: "Emma" };

export class Listings extends CrawlSpider {
  override rules = [new Rule(undefined, { callback: this.parseBook, cbKwargs: listing })];

  override parseStartUrl(_response: HttpResponse, { title }: Listing) {
    return { title };
  }

  override *parse(response: HttpResponse, given: Listing) {
    const options = { callback: this.parseBook, cbKwargs: given };
    yield new Request(response.url, options);
    yield response.request.replace(options);
    yield response.follow("/a", options);
    yield response.followAll("a", options);
    yield response.submit("form", {}, options);
    yield response.follow("/a", { callback: (_next, { title }) => ({ title }), cbKwargs: given });
    // @ts-expect-error: the second argument is an object, not one of its values.
    yield response.follow("/a", (_next: HttpResponse, title: string) => ({ title }));
    // @ts-expect-error: a key is misspelt.
    yield response.follow("/a", { cbKwargs: { titel: "Emma" } satisfies Listing });
  }

  parseBook(response: HttpResponse, { title }: Listing) {
    return { title, url: response.url };
  }
}
