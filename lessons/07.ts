import { iterateOutputs } from "#spiders";
import { Request, Spider, type HttpResponse } from "crazy-scrapy";
import { heading } from "./support/heading.ts";
import { pathOf, SITE, virtualSite } from "./support/practice.ts";

const { reactor, download } = virtualSite();
const running = reactor.run();

class Shelves extends Spider {
  override *startRequests() {
    for (const name of ["fiction", "science", "travel"]) {
      console.log(`the spider makes a request for ${name}`);
      yield new Request(`${SITE}/category/${name}`);
    }
  }

  override *parse(response: HttpResponse) {
    yield { shelf: response.css("h1::text").get() };
    const next = response.css("a.next::attr(href)").get();
    if (next !== undefined) yield response.follow(next);
  }
}

heading("1. A spider, driven by hand");
const spider = new Shelves();
const starts = spider.startRequests();
console.log("startRequests() has returned");
for (const request of starts) {
  const response = await download(request);
  for (const output of spider.parse(response)) {
    console.log(" ", output instanceof Request ? `a Request for ${pathOf(output.url)}` : output);
  }
  break;
}

heading("2. A spider with no parse");
class Misspelt extends Spider {
  startUrls = `${SITE}/book/emma`;

  prase(response: HttpResponse) {
    return { title: response.css("h1::text").get() };
  }
}

try {
  await new Misspelt().startRequests();
} catch (error) {
  console.log(String(error));
}

heading("3. Five ways to give one book");
const book = { title: "Emma" };
const callbacks = {
  plain: () => book,
  list: () => [book],
  promise: async () => book,
  *generator() {
    yield book;
  },
  async *asyncGenerator() {
    yield book;
  },
};

function draft(result: unknown): unknown[] {
  const isGenerator = String(result) === "[object Generator]";
  return isGenerator ? [...(result as Generator)] : [];
}

for (const [name, callback] of Object.entries(callbacks)) {
  console.log(name.padEnd(15), draft(callback()));
}

heading("4. One stream");
for (const [name, callback] of Object.entries(callbacks)) {
  for await (const output of iterateOutputs(callback())) console.log(name.padEnd(15), output);
}

heading("5. A callback that fails halfway");
function* parseShelf() {
  yield { title: "Emma" };
  yield { title: "Kim" };
  throw new Error("The third book has no price");
}

try {
  for await (const output of iterateOutputs(parseShelf())) console.log(output);
} catch (error) {
  console.log(String(error));
}

reactor.stop();
await running;
