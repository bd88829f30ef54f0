import type { CloseReason, DropCause, Events } from "#engine/events";
import { Request } from "#http";

export interface Stats {
  /** Absent until the crawl has closed. */
  reason?: CloseReason;
  /** Requests queued. Each ends as a response, a redirect, an error, a robots drop or left over. */
  scheduled: number;
  responses: number;
  redirects: number;
  leftOver: number;
  /** Replies that came from the cache: pages, redirects, error pages and robots.txt. */
  cacheHits: number;
  items: number;
  errors: number;
  errorsByCause: Record<string, number>;
  drops: Partial<Record<DropCause, number>>;
}

/** Gives stats that the events keep up to date. */
export function collectStats(events: Events): Stats {
  const stats: Stats = {
    scheduled: 0,
    responses: 0,
    redirects: 0,
    leftOver: 0,
    cacheHits: 0,
    items: 0,
    errors: 0,
    errorsByCause: {},
    drops: {},
  };
  events.on("scheduled", () => {
    stats.scheduled += 1;
  });
  events.on("slotFreed", (_request, _slot, outcome) => {
    if (outcome instanceof Request) stats.redirects += 1;
  });
  events.on("response", () => {
    stats.responses += 1;
  });
  events.on("cacheHit", () => {
    stats.cacheHits += 1;
  });
  events.on("item", () => {
    stats.items += 1;
  });
  events.on("failed", (_request, cause) => {
    stats.errors += 1;
    stats.errorsByCause[cause] = (stats.errorsByCause[cause] ?? 0) + 1;
  });
  events.on("dropped", (_request, cause) => {
    stats.drops[cause] = (stats.drops[cause] ?? 0) + 1;
  });
  events.on("closed", (reason, leftOver) => {
    stats.reason = reason;
    stats.leftOver = leftOver;
  });
  return stats;
}
