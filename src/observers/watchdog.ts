// We cannot end a wait in somebody else's code, but we can name it.
import type { Engine } from "#engine/engine";
import type { Log } from "#observers/log";
import type { Stats } from "#observers/stats";

const FIRST_INTERVAL = 2000;

export interface WatchdogParts {
  engine: Engine;
  stats: Stats;
  log: Log;
  /** The time that one download is allowed. */
  timeout: number;
  /** True while the crawl is held up because `items()` is not being read. */
  waitsForReader(): boolean;
  /** A job's earlier items may take long to read, and meanwhile no statistic moves. */
  itemsRead(): number;
  /** The name of the spider's `opened()` or `closed()`, while that is running. */
  pendingHook(): string | undefined;
}

/** Logs what the crawl is waiting for, whenever its stats stand still. It ends with the Reactor. */
export function startWatchdog(parts: WatchdogParts): void {
  let interval = FIRST_INTERVAL;
  let lastProgress = progressOf(parts);
  // A timer of Node's, because it is the user who waits: a virtual clock must not jump to it.
  let timer = setTimeout(check, interval);
  parts.engine.parts.reactor.onStop.add(() => clearTimeout(timer));

  function check(): void {
    const progress = progressOf(parts);
    if (progress === lastProgress) {
      reportWait(parts, interval);
      // The checks thin out, so as not to nag.
      interval *= 2;
    } else {
      interval = FIRST_INTERVAL;
    }
    lastProgress = progress;
    timer = setTimeout(check, interval);
  }
}

function progressOf(parts: WatchdogParts): string {
  return JSON.stringify([parts.stats, parts.itemsRead()]);
}

function reportWait(parts: WatchdogParts, waited: number): void {
  const { engine, log, timeout, waitsForReader } = parts;
  const hook = parts.pendingHook();
  if (hook !== undefined) {
    log("warn", `Still waiting for ${hook}`);
    return;
  }
  if (waitsForReader()) {
    log("warn", "Still waiting for items() to be read. To end the crawl, call stop().");
    return;
  }
  const { slots, scheduler, feed } = engine;
  const causes = slots.pending;
  if (scheduler.size > 0) causes.push(`${scheduler.size} queued request(s)`);
  else if (!feed.isDone) causes.push("startRequests()");
  // A slow download or a host's delay is no news, until it outlasts a timeout.
  const isOrdinary = (slots.downloads.size > 0 || scheduler.size > 0) && waited < timeout;
  log(isOrdinary ? "info" : "warn", `Still waiting for ${causes.join(", ")}`);
}
