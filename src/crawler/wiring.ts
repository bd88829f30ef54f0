// Builds the parts of one crawl from its settings, and joins them to an Engine.
import { buildDownload } from "#crawler/download-side";
import { guardQueue } from "#crawler/guarded-queue";
import type { ItemStream } from "#crawler/item-stream";
import { lookAheadOnWait } from "#crawler/look-ahead";
import { PageLimit } from "#crawler/page-limit";
import { buildScraper } from "#crawler/scrape-side";
import { buildScreen } from "#crawler/screen";
import type { FullSettings } from "#crawler/settings";
import type { Stopping } from "#crawler/stopping";
import { StoreEngine } from "#crawler/store-engine";
import type { StoreLink } from "#crawler/store-link";
import type { Next } from "#download/chain";
import { CookieJar } from "#download/cookies/jar";
import { isDisallowed, toDownloadError, TryLater } from "#download/errors";
import { Engine, type EngineParts } from "#engine/engine";
import type { Events, Pressure } from "#engine/events";
import { HttpResponse, type DownloadError, type Request } from "#http";
import { HostQueue } from "#queue/host-queue";
import { Hosts } from "#queue/hosts";
import type { Queue } from "#queue/queue";
import { WatchedHosts } from "#queue/watched-hosts";
import type { Spider } from "#spiders";

/** Each job is a page in a slow callback or pipeline, and holds memory. */
const MOST_JOBS_BEYOND_SLOTS = 100;

export interface Crawl {
  spider: Spider;
  settings: FullSettings;
  events: Events;
  items: ItemStream;
  stopping: Stopping;
  /** Undefined if the crawl lives in memory. */
  store: StoreLink | undefined;
  /** Ends the crawl with this error. */
  fail(error: Error): void;
}

export function buildEngine(crawl: Crawl): Engine {
  const { spider, settings, events, items, store } = crawl;
  const { reactor, concurrency } = settings;
  // Only a store needs to hear what the hosts say.
  const watchedHosts = store && new WatchedHosts(reactor.clock, settings.delay);
  const hosts = watchedHosts ?? new Hosts(reactor.clock, settings.delay);
  const jar = new CookieJar();
  const queue = chooseQueue();
  const screen = buildScreen(spider, store?.seen ?? settings.seen ?? new Set(), store?.unfinished);
  const pageLimit = new PageLimit({
    limit: settings.pageLimit,
    queue,
    clock: reactor.clock,
    warn: (message) => events.report("warning", message),
  });
  const scraper = buildScraper({ ...crawl, pageLimit }, (request, parent) => {
    if (store?.pages) store.pages.addRequest(parent, request);
    else engine.schedule(request, parent);
  });

  const send = buildDownload({ ...crawl, getEngine: () => engine, hosts, jar });
  let lastPressure: Pressure | undefined;

  const parts: EngineParts = {
    reactor,
    concurrency,
    events,
    queue,
    screen,
    download,
    scrape,
    needsBackout,
  };
  const engine: Engine = store ? new StoreEngine(parts, store) : new Engine(parts);
  if (store && watchedHosts) {
    const storeParts = { spider, reactor, concurrency, engine, events, jar, fail: crawl.fail };
    store.connect({ ...storeParts, hosts: watchedHosts }, items);
  }

  if (settings.delay > 0) engine.feed.lookAhead();

  function chooseQueue(): Queue {
    if (store) return store.queue;
    if (!settings.queue) return new HostQueue(reactor, hosts);
    return guardQueue(settings.queue, crawl.fail, () => engine.slots.closed.called);
  }

  function download(request: Request): ReturnType<Next> {
    if (engine.feed.isDone) return send(request);
    return lookAheadOnWait(engine.feed, reactor, hosts.of(request.url), () => send(request));
  }

  /** A page goes to its callback, a failure to its errback, and a retry back to the queue. */
  async function scrape(request: Request, outcome: HttpResponse | Error): Promise<void> {
    if (outcome instanceof TryLater) {
      store?.pages?.noteSuccessor(request, outcome.again);
      queue.enqueue(outcome.again);
    } else if (outcome instanceof HttpResponse) {
      events.report("response", request, outcome);
      pageLimit.countPage();
      if (pageLimit.pagesLeft === 0) engine.stop("pageLimit");
      await scraper.scrape(request, outcome);
      if (pageLimit.cutShort.has(outcome)) store?.pages?.noteCutShort(request);
      store?.noteScraped(request);
      events.report("scraped", request);
    } else {
      const error = toDownloadError("middleware", outcome, request);
      reportFailure(events, request, error);
      await scraper.scrape(request, error);
      store?.noteScraped(request);
      events.report("scraped", request);
    }
  }

  function needsBackout(): boolean {
    const pressure = findPressure();
    if (pressure !== lastPressure) events.report("backPressure", pressure);
    lastPressure = pressure;
    return pressure !== undefined;
  }

  /** Back-pressure: no download starts whose page would only pile up, or pass the limit. */
  function findPressure(): Pressure | undefined {
    const { downloads, jobs } = engine.slots;
    const isSpiderBehind = jobs.size > concurrency + MOST_JOBS_BEYOND_SLOTS;
    const mayReachLimit = downloads.size >= pageLimit.pagesLeft;
    if (items.isFull) return "items";
    if (isSpiderBehind) return "callbacks";
    return mayReachLimit ? "pageLimit" : undefined;
  }

  return engine;
}

function reportFailure(events: Events, request: Request, error: DownloadError): void {
  if (isDisallowed(error)) {
    events.report("dropped", request, "robots");
    return;
  }
  const cause = error.kind === "status" ? `status ${error.response?.status}` : error.kind;
  events.report("failed", request, cause, error);
}
