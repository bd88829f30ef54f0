// A spider for timing the command with no network. Its one page gives `-a items=N` items.
import { HttpResponse, Spider } from "crazy-scrapy";

export default class extends Spider {
  startUrls = ["http://shop.test/"];
  settings = { obeyRobots: false, download: async (request) => new HttpResponse(request) };

  *parse({ url }) {
    for (let index = 0; index < Number(this.args.items); index++) {
      yield { url, index, title: "Travels with a Donkey", price: 5.5 };
    }
  }
}
