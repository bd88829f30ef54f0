import type { Crawl } from "#crawler/crawl";
import type { PageLimit } from "#crawler/page-limit";
import { buildScraper } from "#crawler/scrape-side";
import { isDisallowed, SetAside, toDownloadError, TryLater } from "#download/errors";
import type { EngineParts } from "#engine/engine";
import type { Events } from "#engine/events";
import { HttpResponse, type DownloadError, type Request } from "#http";

/** A page goes to its callback, a failure to its errback, and a retry back to the queue. */
export function buildScrape(crawl: Crawl, pageLimit: PageLimit): EngineParts["scrape"] {
  const { events, store, getEngine } = crawl;
  const scraper = buildScraper(crawl, pageLimit);

  async function runSpider(request: Request, outcome: HttpResponse | DownloadError): Promise<void> {
    await scraper.scrape(request, outcome);
    // If the page limit cut off an endless callback, record that this page is unfinished.
    if (pageLimit.hasCutShort(request, outcome)) store.noteCutShort(request);
    store.noteScraped(request);
    events.report("scraped", request);
  }

  return async (request, outcome) => {
    // The cache has kept this request, and will queue it again itself.
    if (outcome instanceof SetAside) return;
    if (outcome instanceof TryLater) {
      store.queue.enqueue(outcome.again);
      return;
    }
    if (outcome instanceof HttpResponse) {
      events.report("response", request, outcome);
      pageLimit.countPage();
      if (pageLimit.pagesLeft === 0) getEngine().stop("pageLimit");
      await runSpider(request, outcome);
    } else {
      // A DownloadError stays as it is. Any other error was thrown by a middleware.
      const error = toDownloadError("middleware", outcome, request);
      reportFailure(events, request, error);
      await runSpider(request, error);
    }
  };
}

function reportFailure(events: Events, request: Request, error: DownloadError): void {
  if (isDisallowed(error)) {
    events.report("dropped", request, "robots");
    return;
  }
  const cause = error.kind === "status" ? `status ${error.response?.status}` : error.kind;
  events.report("failed", request, cause, error);
}
