// What a crawl tells about itself. It all comes from events, and none of it can change the crawl.
import type { Crawler } from "#crawler";
import type { CloseReason, DropCause, Events } from "#engine";
import { Request } from "#http";
import { print } from "#loop";

/** Each `scheduled` request ends in `responses`, `redirects` or `leftOver`, as a failed download, or as a robots drop. */
type Counts = Record<"scheduled" | "responses" | "redirects" | "leftOver" | "items" | "errors", number>;
type Causes = { errorsByCause: Record<string, number>; drops: Partial<Record<DropCause, number>> };
export type Stats = { reason?: CloseReason } & Counts & Causes;

/** Gives stats that the events keep up to date. They have no `reason` until the crawl has closed. */
export function collectStats(events: Events): Stats {
  const counts = { scheduled: 0, responses: 0, redirects: 0, leftOver: 0, items: 0, errors: 0 };
  const stats: Stats = { ...counts, errorsByCause: {}, drops: {} };
  events.on("scheduled", () => (stats.scheduled += 1));
  events.on("response", () => (stats.responses += 1));
  events.on("slotFreed", (_request, _slot, outcome) => (stats.redirects += outcome instanceof Request ? 1 : 0));
  events.on("item", () => (stats.items += 1));
  events.on("failed", () => (stats.errors += 1));
  events.on("failed", (_request, cause) => (stats.errorsByCause[cause] = (stats.errorsByCause[cause] ?? 0) + 1));
  events.on("dropped", (_request, cause) => (stats.drops[cause] = (stats.drops[cause] ?? 0) + 1));
  events.on("closed", (reason, leftOver) => Object.assign(stats, { reason, leftOver }));
  return stats;
}

export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

/** Writes the crawl's events to stderr, from `logLevel` up. */
export function logEvents(crawler: Crawler<object>): void {
  const { events, settings, stats, engine } = crawler;
  const log = (level: (typeof LOG_LEVELS)[number], message: string, error?: Error): void => {
    if (LOG_LEVELS.indexOf(level) >= LOG_LEVELS.indexOf(settings.logLevel)) print(`${level}: ${message}`, error);
  };
  events.on("dropped", ({ url }, cause) => log("debug", `Dropped (${cause}) ${url}`));
  events.on("response", ({ url }) => log("debug", `Fetched ${url}`));
  events.on("retried", ({ url }, reason) => log("info", `Retrying ${url}: ${reason}`));
  events.on("failed", (request, cause, error) => {
    const message = `Failed (${cause}) ${request?.url ?? "startRequests()"}`;
    if (cause !== "spider" && cause !== "middleware") log("warn", `${message}: ${error.message}`);
    else log("error", message, cause === "spider" ? error : (error.cause as Error));
  });
  events.on("closed", (reason) => {
    for (const { label } of engine.slots.jobs) log("warn", `Stopped while waiting for ${label}`);
    if (reason !== "finished" || stats.items > 0) return log("info", `Closed: ${JSON.stringify(stats)}`);
    log("warn", `No items. Links that match no rule go uncounted; the rest is here: ${JSON.stringify(stats)}`);
  });

  // We cannot end a wait in somebody else's code, but we can name it. Patience grows, to nag less on a slow site.
  let patience = 3000;
  let alarm = settings.reactor.callLater(patience, complain);
  function complain(): void {
    log("warn", `Still waiting for ${crawler.isReaderBehind ? "items() to be read" : engine.slots.pending.join(", ")}`);
    patience = Math.min(patience * 2, 60_000);
  }
  function resetAlarm(): void {
    alarm.cancel();
    alarm = settings.reactor.callLater(patience, complain);
  }
  events.on("slotTaken", resetAlarm).on("slotFreed", resetAlarm).on("item", resetAlarm);
}
