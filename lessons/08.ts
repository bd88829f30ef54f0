import { Line } from "#queue/line";
import { Request, Scheduler } from "crazy-scrapy";
import { heading } from "./support/heading.ts";
import { pathOf, SITE, virtualSite } from "./support/practice.ts";

const { reactor, download } = virtualSite();
const running = reactor.run();

/** The links to shelves, to books, and to a shelf's next page. */
const LINKS = ".categories a, .book a, a.next";
const PAGES = 8;

/** Downloads a few pages, one at a time, in the order that `waiting` gives them. */
async function crawl(waiting: Pick<Scheduler, "enqueue" | "next" | "size">): Promise<void> {
  waiting.enqueue(new Request(SITE, { meta: { depth: 0 } }));
  for (let count = 0; count < PAGES; count += 1) {
    const request = waiting.next();
    if (request === undefined) return;
    const response = await download(request);
    const depth = response.meta.depth ?? 0;
    const hrefs = response.css(LINKS).css("::attr(href)").getAll();
    for (const href of hrefs) {
      waiting.enqueue(response.follow(href, { meta: { depth: depth + 1 } }));
    }
    const page = "  ".repeat(depth) + pathOf(response.url);
    console.log(page.padEnd(30), `${waiting.size} waiting`);
  }
}

heading("1. Last in, first out");
const stack: Request[] = [];
await crawl({
  enqueue: (request) => stack.push(request),
  next: () => stack.pop(),
  get size() {
    return stack.length;
  },
});

heading("2. First in, first out");
await crawl(new Scheduler());

heading("3. Emptying a long queue");
function time(name: string, next: () => Request | undefined): void {
  const start = performance.now();
  while (next() !== undefined) continue;
  console.log(`${name.padEnd(9)} took ${Math.round(performance.now() - start)} ms`);
}

const array: Request[] = [];
const scheduler = new Scheduler();
for (let number = 1; number <= 30_000; number += 1) {
  const request = new Request(`${SITE}/review/${number}`);
  array.push(request);
  scheduler.enqueue(request);
}
time("shift", () => array.shift());
time("Scheduler", () => scheduler.next());

heading("4. Books first");
const line = new Line();
let added = 0;
let taken = 0;
await crawl({
  enqueue(request) {
    added += 1;
    const priority = request.url.includes("/book/") ? 1 : 0;
    line.add(request.replace({ priority }), added);
  },
  next() {
    const request = line.takeFirst();
    if (request !== undefined) taken += 1;
    return request;
  },
  get size() {
    return added - taken;
  },
});

reactor.stop();
await running;
