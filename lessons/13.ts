import { Crawler, DropItem, sleep, Spider } from "crazy-scrapy";
import type { HttpResponse, Item } from "crazy-scrapy";
import { heading } from "./support/heading.ts";
import { pathOf, SITE, virtualSite } from "./support/practice.ts";

heading("1. A careless callback");
class Careless extends Spider {
  startUrls = [`${SITE}/book/emma`];

  *parse(response: HttpResponse) {
    const href = response.css("a.category::attr(href)").get();
    yield { title: response.css("h1::text").get() };
    yield href as never; // A string. Without the cast, TypeScript would refuse it.
    yield response.follow(href, { callback: () => ({ shelf: "reached" }) });
    throw new Error("A bug in parse");
  }
}

const careless = new Crawler(new Careless(), { ...virtualSite(), logLevel: "silent" });
careless.events
  .on("scheduled", (request) => console.log("scheduled", pathOf(request.url)))
  .on("item", (_request, item) => console.log("item     ", item))
  .on("failed", (_request, _cause, error) => console.log("failed   ", error.message))
  .on("closed", (reason) => console.log("closed   ", reason));
await careless.crawl();

heading("2. Two pipelines");
class Prices extends Spider {
  startUrls = ["emma", "kim", "candide"].map((slug) => `${SITE}/book/${slug}`);

  parse(response: HttpResponse) {
    const text = (selector: string) => response.css(`${selector}::text`).get();
    return { title: text("h1"), price: text(".price"), copies: text(".stock b") };
  }
}

function dropSoldOut(item: Item): Item {
  if (item.copies === undefined) throw new DropItem("Sold out");
  return item;
}

/** Money stays in whole numbers, because a float cannot hold most prices exactly. */
function addPence(item: Item): Item {
  const digits = /^£(\d+)\.(\d\d)$/.exec(String(item.price));
  if (digits === null) throw new Error(`${String(item.price)} is no price`);
  return { ...item, pence: Number(digits[1]) * 100 + Number(digits[2]) };
}

const prices = new Crawler(new Prices(), { ...virtualSite(), pipelines: [dropSoldOut, addPence] });
for await (const book of prices.items()) console.log(book);
console.log({ errors: prices.stats.errors, drops: prices.stats.drops });

heading("3. A slow reader");
class Reviews extends Spider {
  startUrls = Array.from({ length: 1000 }, (_, index) => `${SITE}/review/${index + 1}`);

  parse(response: HttpResponse) {
    return { url: response.url };
  }
}

const site = virtualSite();
const reviews = new Crawler(new Reviews(), { ...site, logLevel: "error" });
let read = 0;
for await (const _review of reviews.items()) {
  read += 1;
  await sleep(site.reactor, 1000);
  const { responses, items } = reviews.stats;
  console.log(`Read: ${read}. Downloaded: ${responses}. Unread: ${items - read}.`);
  if (read === 5) break;
}
console.log(`Closed: ${reviews.stats.reason}`);
