import type { Events } from "#engine/events";
import { print } from "#loop";
import type { Stats } from "#observers/stats";

/** From the least grave to the most. The last one turns the log off. */
export const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];
export type Log = (level: LogLevel, message: string, error?: Error) => void;

/** A log that writes to stderr, from `logLevel` up. It reads that setting for each message. */
export function createLog(settings: { logLevel: LogLevel }): Log {
  return (level, message, error) => {
    const isGraveEnough = LOG_LEVELS.indexOf(level) >= LOG_LEVELS.indexOf(settings.logLevel);
    if (isGraveEnough) print(`${level}: ${message}`, error);
  };
}

/** A run that `isResumed` may well have no items: earlier runs gave them. */
export function logEvents(events: Events, stats: Stats, log: Log, isResumed = () => false): void {
  events.on("dropped", ({ url }, cause) => log("debug", `Dropped (${cause}) ${url}`));
  events.on("response", ({ url }) => log("debug", `Fetched ${url}`));
  events.on("retried", ({ url }, reason) => log("info", `Retrying ${url}: ${reason}`));
  events.on("warning", (message) => log("warn", message));
  events.on("failed", (request, cause, error) => {
    const message = `Failed (${cause}) ${request?.url ?? "startRequests()"}: ${error.message}`;
    const mistake = usersMistakeIn(cause, error);
    log(mistake ? "error" : "warn", message, mistake);
  });
  events.on("closed", (reason) => logClose(reason === "finished" && !isResumed(), stats, log));
}

/** Only a throw in the user's own code has a stack worth reading. */
function usersMistakeIn(cause: string, error: Error): Error | undefined {
  if (cause === "spider") return error;
  if (cause === "middleware" && error.cause instanceof Error) return error.cause;
  return undefined;
}

function logClose(isWholeCrawl: boolean, stats: Stats, log: Log): void {
  const figures = JSON.stringify(stats);
  if (isWholeCrawl && stats.items === 0) {
    log("warn", `No items, so look for errors and drops, or else no rule matched: ${figures}`);
  } else {
    log("info", `Closed: ${figures}`);
  }
}
