import { Crawler, Request, Spider } from "crazy-scrapy";
import type { HttpResponse, Output } from "crazy-scrapy";
import { heading } from "./support/heading.ts";
import { pathOf, SITE, virtualSite } from "./support/practice.ts";

class Titles extends Spider {
  startUrls = [`${SITE}/book/emma`, `${SITE}/book/kim`];
  parse = (response: HttpResponse) => ({ title: response.css("h1::text").get() });
}

heading("1. A spider middleware");
async function* addSource(response: HttpResponse, outputs: AsyncIterable<Output>) {
  for await (const output of outputs) {
    yield output instanceof Request ? output : { ...output, source: pathOf(response.url) };
  }
}

const sources = new Crawler(new Titles(), { ...virtualSite(), spiderMiddlewares: [addSource] });
for await (const item of sources.items()) console.log(item);

heading("2. Two of them");
class TwoItems extends Spider {
  startUrls = [SITE];

  *parse() {
    for (const number of [1, 2]) {
      console.log(`the callback gives ${number}`);
      yield { number };
    }
  }
}

function announce(name: string) {
  return async function* (_response: HttpResponse, outputs: AsyncIterable<Output>) {
    for await (const output of outputs) {
      console.log(`  ${name} passes on`, output);
      yield output;
    }
  };
}

const spiderMiddlewares = [announce("A"), announce("B")];
await new Crawler(new TwoItems(), { ...virtualSite(), spiderMiddlewares }).crawl();

heading("3. A depth limit");
class Endless extends Spider {
  startUrls = [`${SITE}/review/1`];

  *parse(response: HttpResponse) {
    const number = Number(response.url.split("/").at(-1));
    yield { review: number, depth: response.meta.depth };
    yield response.follow(`/review/${number + 1}`);
  }
}

const endless = new Crawler(new Endless(), { ...virtualSite(), depthLimit: 2 });
for await (const item of endless.items()) console.log(item);
console.log("drops:", endless.stats.drops);

heading("4. An extension");
class Mishaps extends Titles {
  startUrls = [`${SITE}/book/candle`, `${SITE}/book/eothen`];
}

function narrate(events: Crawler["events"]): void {
  function say(name: string, request?: Request, detail = ""): void {
    console.log(name.padEnd(10), pathOf(request?.url ?? "").padEnd(13), detail);
  }
  events.on("scheduled", (request) => say("scheduled", request));
  events.on("slotFreed", (request, _slot, outcome) => {
    say("slotFreed", request, outcome instanceof Error ? "with an Error" : "with a page");
  });
  events.on("response", (request) => say("response", request));
  events.on("item", (request) => say("item", request));
  events.on("failed", (request, cause) => say("failed", request, cause));
  events.on("closed", (reason) => say("closed", undefined, reason));
}

const mishaps = new Crawler(new Mishaps(), { ...virtualSite(), logLevel: "silent" });
narrate(mishaps.events);
const { scheduled, responses, errors, items } = await mishaps.crawl();
console.log({ scheduled, responses, errors, items });
