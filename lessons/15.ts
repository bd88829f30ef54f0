import { Crawler, HttpResponse, Scheduler, sleep, Spider } from "crazy-scrapy";
import type { Middleware, Reactor, Request, Settings } from "crazy-scrapy";
import { heading } from "./support/heading.ts";
import { SITE, virtualSite } from "./support/practice.ts";
import { watch } from "./support/show.ts";

/** A second host, which serves the same pages. */
const ANNEX = "http://annex.test";

function reviews(origin: string, numbers: number[]): string[] {
  return numbers.map((number) => `${origin}/review/${number}`);
}

/**
 * Crawls the URLs with three slots, and prints when each host was asked, and the timeline. The
 * page `refuseOnce` is answered the first time by a 429, with a Retry-After of one second. Each
 * page takes `slowerBy` ms longer than usual.
 */
async function crawl(
  urls: string[],
  makeSettings: (reactor: Reactor) => Settings,
  { refuseOnce = "", slowerBy = 0 } = {},
): Promise<void> {
  const site = virtualSite();
  const arrivals = new Map<string, number[]>();
  let toRefuse = refuseOnce;

  async function download(request: Request): Promise<HttpResponse> {
    const { hostname, pathname } = new URL(request.url);
    arrivals.set(hostname, [...(arrivals.get(hostname) ?? []), site.reactor.clock.now()]);
    const { status, headers, body } = await site.download(
      request.replace({ url: SITE + pathname }),
    );
    if (slowerBy > 0) await sleep(site.reactor, slowerBy);
    if (pathname !== toRefuse) return new HttpResponse(request, { status, headers, body });
    toRefuse = "";
    return new HttpResponse(request, { status: 429, headers: { "retry-after": "1" } });
  }

  class Pages extends Spider {
    startUrls = urls;
    parse = (response: HttpResponse) => ({ url: response.url });
  }

  const settings = { ...site, download, concurrency: 3, obeyRobots: false };
  const crawler = new Crawler(new Pages(), { ...settings, ...makeSettings(site.reactor) });
  crawler.events.on("dropped", ({ url }, cause) => console.log(`Dropped (${cause}) ${url}`));
  const showTimeline = watch(crawler.engine);
  await crawler.crawl();
  for (const [name, times] of arrivals) console.log(`${name} was asked at ${times.join(", ")} ms`);
  showTimeline();
}

const sixReviews = reviews(SITE, [1, 2, 3, 4, 5, 6]);
const twoHosts = [...reviews(SITE, [1, 2, 3, 4, 5]), ...reviews(ANNEX, [6, 7, 8, 9, 10])];

heading("1. Sleep 100 ms before each download");
function sleepFirst(reactor: Reactor): Middleware {
  return async (request, next) => {
    await sleep(reactor, 100);
    return next(request);
  };
}
await crawl(sixReviews, (reactor) => ({ middlewares: [sleepFirst(reactor)] }));

heading("2. Start the downloads 100 ms apart");
await crawl(sixReviews, () => ({ delay: 100 }));

heading("3. The site answers review 2 with a Retry-After");
await crawl(sixReviews, () => ({ delay: 100 }), { refuseOnce: "/review/2", slowerBy: 30 });

heading("4. robots.txt");
await crawl([`${SITE}/news`, `${SITE}/staff`, `${SITE}/review/1`], () => ({ obeyRobots: true }));

heading("5. Two hosts, waiting in the slots");
await crawl(twoHosts, () => ({ delay: 200, queue: new Scheduler() }));
