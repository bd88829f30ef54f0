// Builds the parts of one crawl from its settings, and joins them to an Engine.
import { buildBackPressure } from "#crawler/back-pressure";
import type { Crawl } from "#crawler/crawl";
import { buildDownload } from "#crawler/download-side";
import { lookingAhead } from "#crawler/look-ahead";
import { buildScrape } from "#crawler/outcomes";
import { PageLimit } from "#crawler/page-limit";
import { buildScreen } from "#crawler/screen";
import type { Engine } from "#engine/engine";

export function buildEngine(crawl: Crawl): Engine {
  const { spider, settings, events, store } = crawl;
  const pageLimit = new PageLimit({
    limit: settings.pageLimit,
    queue: store.queue,
    clock: settings.reactor.clock,
    warn: (message) => events.report("warning", message),
  });

  const engine = store.createEngine({
    reactor: settings.reactor,
    concurrency: settings.concurrency,
    events,
    queue: store.queue,
    screen: buildScreen(spider, store.seen, store.unfinished),
    // When a host keeps us waiting, read further in the start requests, to find other hosts.
    download: lookingAhead(crawl, buildDownload(crawl)),
    scrape: buildScrape(crawl, pageLimit),
    needsBackout: buildBackPressure(crawl, pageLimit),
  });

  // With a delay, one host cannot keep the slots busy. So read ahead in the start requests at once,
  // to find more hosts.
  if (settings.delay > 0) engine.feed.lookAhead();
  return engine;
}
