import type { Crawl } from "#crawler/crawl";
import type { PageLimit } from "#crawler/page-limit";
import type { Pressure } from "#engine/events";

/** Each job is a page in a slow callback or pipeline, and holds memory. */
const MOST_JOBS_BEYOND_SLOTS = 100;

/** The Engine's `needsBackout`. It reports each change in the reason. */
export function buildBackPressure(crawl: Crawl, pageLimit: PageLimit): () => boolean {
  const { settings, events, items, getEngine } = crawl;
  let lastPressure: Pressure | undefined;

  /** Back-pressure: no download starts whose page would only pile up, or pass the limit. */
  function findPressure(): Pressure | undefined {
    const { downloads, jobs } = getEngine().slots;
    const isSpiderBehind = jobs.size > settings.concurrency + MOST_JOBS_BEYOND_SLOTS;
    const mayReachLimit = downloads.size >= pageLimit.pagesLeft;
    if (items.isFull) return "items";
    if (isSpiderBehind) return "callbacks";
    if (mayReachLimit) return "pageLimit";
    return undefined;
  }

  return () => {
    const pressure = findPressure();
    if (pressure !== lastPressure) events.report("backPressure", pressure);
    lastPressure = pressure;
    return pressure !== undefined;
  };
}
