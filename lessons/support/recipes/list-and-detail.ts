import { Spider, type HttpResponse } from "crazy-scrapy";

interface Listing {
  title: string;
  price: string;
}

export default class Books extends Spider {
  startUrls = ["http://127.0.0.1:8000/category/science"];

  *parse(response: HttpResponse) {
    for (const book of response.css("li.book")) {
      const listing: Listing = {
        title: book.css("a::text").get(""),
        price: book.css(".price::text").get(""),
      };
      yield response.followAll(book.css("a"), { callback: this.parseBook, cbKwargs: listing });
    }
    yield response.followAll("a.next");
  }

  parseBook(response: HttpResponse, listing: Listing) {
    return { ...listing, author: response.css(".author::text").get() };
  }
}
