import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Crawler, HttpResponse, Request, sleep, Spider } from "crazy-scrapy";
import type { Middleware, Settings } from "crazy-scrapy";
import Bookshop from "./support/examples/bookshop.ts";
import { heading } from "./support/heading.ts";
import { pathOf, SITE, virtualSite } from "./support/practice.ts";

const folder = mkdtempSync(join(tmpdir(), "lesson-22-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

/** Crawls the shop, and prints what that gave and what it cost. */
async function crawlShop(title: string, settings: Settings): Promise<void> {
  const site = virtualSite();
  const crawler = new Crawler(new Bookshop(SITE), { ...site, ...settings, logLevel: "silent" });
  let sent = 0;
  crawler.events.on("sent", () => {
    sent += 1;
  });
  crawler.events.on("failed", (request, cause) => {
    // The shop has one dead link, which is no news.
    if (cause !== "status 404") console.log(`Lost ${pathOf(request?.url ?? "")} (${cause})`);
  });
  const { items, cacheHits } = await crawler.crawl();
  const seconds = Math.round(site.reactor.clock.now() / 1000);
  const hits = settings.cache === undefined ? "" : `, ${cacheHits} hits`;
  console.log(`${title}: ${items} books in ${seconds} s, ${sent} requests sent${hits}`);
}

/**
 * Crawls a site that greets the owner of the API key, and sets a new cookie in every reply. Its
 * first page is slow. Prints the greetings, and how many requests were sent.
 */
async function visitAs(user: string, paths: string[], settings: Settings): Promise<void> {
  const { reactor } = virtualSite();
  const greetings = new Set<string>();
  let sent = 0;

  async function download(request: Request): Promise<HttpResponse> {
    sent += 1;
    const headers = { "set-cookie": `visit=${user}${sent}` };
    await sleep(reactor, pathOf(request.url) === "/1" ? 250 : 100);
    const body = Buffer.from(`Hello, ${request.headers.get("x-api-key")}`);
    return new HttpResponse(request, { headers, body });
  }

  class Visitor extends Spider {
    override startRequests(): Request[] {
      return paths.map((path) => new Request(SITE + path, { headers: { "x-api-key": user } }));
    }
    parse(response: HttpResponse): void {
      greetings.add(response.text);
    }
  }

  const common = { reactor, download, concurrency: 2, obeyRobots: false };
  await new Crawler(new Visitor(), { ...common, ...settings, logLevel: "error" }).crawl();
  console.log(`${user} reads "${[...greetings].join(" and ")}", with ${sent} sent`);
}

heading("1. Remember each reply by its URL");
function rememberByUrl(): Middleware {
  const replies = new Map<string, HttpResponse>();
  return async (request, next) => {
    const known = replies.get(request.url);
    if (known !== undefined) return new HttpResponse(request, known);
    const fresh = await next(request);
    if (fresh instanceof HttpResponse) replies.set(request.url, fresh);
    return fresh;
  };
}
await crawlShop("First run", { delay: 1000, middlewares: [rememberByUrl()] });

heading("2. Two users share that draft");
const draft = { middlewares: [rememberByUrl()] };
await visitAs("ann", ["/account"], draft);
await visitAs("bob", ["/account"], draft);

heading("3. The real cache");
const shopCache = join(folder, "shop");
await crawlShop("First run", { delay: 1000, cache: shopCache });
await crawlShop("Second run", { delay: 1000, cache: shopCache });

heading("4. Two users, and a new cookie in every reply");
const pages = ["/1", "/2", "/3", "/4", "/5", "/6"];
for (const user of ["ann", "bob", "ann"]) {
  await visitAs(user, pages, { cache: join(folder, "users") });
}
