import type { CloseReason, DropCause, Events } from "#engine/events";
import { Request } from "#http";
// A StreamMiddleware is `(response, outputs) => outputs`. Read `outputs` with `for await`.
import type { StreamMiddleware } from "#scrape/spider-middleware";

/** A copy of the request, with that `meta.depth`. The Crawler also calls it for start requests. */
export function atDepth(request: Request, depth: number): Request {
  throw new Error("TODO: write atDepth");
}

/**
 * Makes the spider middleware that gives each Request its depth, and leaves out those past `limit`.
 * It tells `onDrop` of each of those. The `parent` is the page's own request, `response.request`.
 */
export function depth(
  limit: number,
  onDrop: (request: Request, parent: Request) => void,
): StreamMiddleware {
  throw new Error("TODO: write depth");
}

export interface Stats {
  /** Absent until the crawl has closed. */
  reason?: CloseReason;
  scheduled: number;
  responses: number;
  redirects: number;
  leftOver: number;
  cacheHits: number;
  items: number;
  errors: number;
  /** Such as `{ "status 404": 2 }`. A cause that has not occurred is absent. */
  errorsByCause: Record<string, number>;
  /** The same for drops, such as `{ duplicate: 31 }`. */
  drops: Partial<Record<DropCause, number>>;
}

/** Gives stats at once, which the events then keep up to date. */
export function collectStats(events: Events): Stats {
  throw new Error("TODO: write collectStats");
}
