// The middleware has its own loop, and the stats are an instance of a class.
import type { CloseReason, DropCause, Events } from "#engine/events";
import { Request } from "#http";
import type { StreamMiddleware } from "#scrape/spider-middleware";

export function atDepth(request: Request, depth: number): Request {
  return request.replace({ meta: { ...request.meta, depth } });
}

export function depth(
  limit: number,
  onDrop: (request: Request, parent: Request) => void,
): StreamMiddleware {
  return async function* ({ request: parent }, outputs) {
    const { depth: here = 0 } = parent.meta;
    for await (const output of outputs) {
      if (!(output instanceof Request)) yield output;
      else if (here < limit) yield atDepth(output, here + 1);
      else onDrop(atDepth(output, here + 1), parent);
    }
  };
}

export class Stats {
  declare reason?: CloseReason;
  scheduled = 0;
  responses = 0;
  redirects = 0;
  leftOver = 0;
  cacheHits = 0;
  items = 0;
  errors = 0;
  errorsByCause: Record<string, number> = {};
  drops: Partial<Record<DropCause, number>> = {};
}

function tally(counts: Partial<Record<string, number>>, cause: string): void {
  counts[cause] = 1 + (counts[cause] ?? 0);
}

export function collectStats(events: Events): Stats {
  const stats = new Stats();
  events
    .on("scheduled", () => stats.scheduled++)
    .on("response", () => stats.responses++)
    .on("cacheHit", () => stats.cacheHits++)
    .on("item", () => stats.items++)
    .on("slotFreed", (...details) => (stats.redirects += Number(details[2] instanceof Request)))
    .on("failed", () => stats.errors++)
    .on("failed", (_request, cause) => tally(stats.errorsByCause, cause))
    .on("dropped", (_request, cause) => tally(stats.drops, cause))
    .on("closed", (reason, leftOver) => Object.assign(stats, { reason, leftOver }));
  return stats;
}
