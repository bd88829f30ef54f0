import { Crawler, HttpResponse, Reactor, Scheduler, sleep, Spider } from "crazy-scrapy";
import { virtualClock, type Middleware, type Request, type Settings } from "crazy-scrapy";
import { heading } from "./support/heading.ts";
import { watch } from "./support/show.ts";

/** The URLs of a host's pages, which are named by its first letter: s1, s2 and so on. */
function pages(hostname: string, count: number): string[] {
  const letter = hostname.charAt(0);
  return Array.from({ length: count }, (_, index) => `http://${hostname}/${letter}${index + 1}`);
}

/** Crawls the URLs with three slots, and prints when each host was done, and the timeline. */
async function crawl(urls: string[], settings: Settings): Promise<void> {
  const reactor = new Reactor(virtualClock());
  const doneAt = new Map<string, number>();

  async function download(request: Request): Promise<HttpResponse> {
    const { hostname } = new URL(request.url);
    await sleep(reactor, hostname === "slow.test" ? 600 : 100);
    doneAt.set(hostname, reactor.clock.now());
    return new HttpResponse(request);
  }

  class Pages extends Spider {
    startUrls = urls;
    parse = (response: HttpResponse) => ({ url: response.url });
  }

  const shared = { reactor, download, concurrency: 3, obeyRobots: false };
  const crawler = new Crawler(new Pages(), { ...shared, ...settings });
  const showTimeline = watch(crawler.engine);
  // A crawl that hangs would otherwise show nothing.
  reactor.callLater(5000, () => crawler.engine.stop());
  const { leftOver } = await crawler.crawl();
  for (const [hostname, time] of doneAt) console.log(`${hostname}: last page at ${time} ms`);
  if (leftOver > 0) console.log(`Stopped at 5000 ms, with ${leftOver} requests left over`);
  showTimeline();
}

const oneSlow = [...pages("slow.test", 6), ...pages("books.test", 4), ...pages("maps.test", 4)];
const twoQuick = [...pages("books.test", 5), ...pages("maps.test", 5)];

heading("1. One line for all");
await crawl(oneSlow, { queue: new Scheduler() });

heading("2. A line for each host");
await crawl(oneSlow, {});

heading("3. A delay, waited out in the slots");
await crawl(twoQuick, { delay: 300, queue: new Scheduler() });

heading("4. A delay, waited out in the queue");
await crawl(twoQuick, { delay: 300 });

heading("5. The same, behind a middleware that awaits");
const awaitsFirst: Middleware = async (request, next) => {
  await Promise.resolve();
  return next(request);
};
await crawl(twoQuick, { delay: 300, middlewares: [awaitsFirst] });
