// The spider of lesson 23's job. Two processes run it.
import { Spider, type HttpResponse } from "crazy-scrapy";
import { SITE } from "../practice.ts";

export class Books extends Spider {
  override startUrls = [SITE];

  override *parse(response: HttpResponse) {
    yield* response.followAll(".categories a, a.next");
    yield* response.followAll(".book a", this.parseBook);
  }

  parseBook(response: HttpResponse) {
    return { title: response.css("h1::text").get() };
  }
}
