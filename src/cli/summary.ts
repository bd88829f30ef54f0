import { watchRules, type IdleRules } from "#cli/idle-rules";
import type { Crawler } from "#crawler/crawler";
import { linkOf } from "#crawler/store/link";
import type { CloseReason, DropCause } from "#engine/events";
import type { Spider } from "#spiders";

const ENDINGS: Record<CloseReason, string> = {
  finished: "Finished",
  stopped: "Stopped",
  pageLimit: "Reached the page limit",
};
const ERRORS = { spider: "in the spider's code", robots: "robots.txt could not be fetched" };
const DROPS: Record<DropCause, string> = {
  duplicate: "already seen",
  offsite: "off-site",
  depth: "past the depth limit",
  robots: "disallowed by robots.txt",
  notHttp: "not an http(s) link",
  urlLength: "URL too long",
  pipeline: "by a pipeline",
  stopped: "items cut off by the stop",
};

/** Listens from now on. The function that it gives sums the crawl up, given the items written. */
export function recordSummary(crawler: Crawler, spider: Spider): (items: number) => string[] {
  const { events, stats, settings } = crawler;
  const began = performance.now();
  const findIdleRules = watchRules(events, spider);
  // The log has its own warning about a crawl with no items, which this summary replaces.
  events.prependListener("closed", (reason) => {
    if (reason === "finished" && settings.logLevel === "warn") settings.logLevel = "error";
  });
  // A slow `closed()` is still to be named.
  const { logLevel } = settings;
  events.on("closed", () => {
    if (settings.logLevel === "error") settings.logLevel = logLevel;
  });

  return (items) => {
    const seconds = ((performance.now() - began) / 1000).toFixed(1);
    const totals = [
      count(stats.responses, "page"),
      count(items, "item"),
      count(stats.errors, "error"),
    ];
    const lines = [
      `${ENDINGS[stats.reason ?? "stopped"]} after ${seconds} s: ${totals.join(", ")}.`,
    ];
    const addLine = (name: string, text: string): void => {
      if (text !== "") lines.push(`  ${name}: ${text}`);
    };

    const idleRules = findIdleRules();
    if (settings.cache !== undefined) addLine("Cache", count(stats.cacheHits, "hit"));
    addLine("Errors", listCauses(stats.errorsByCause, ERRORS));
    addLine("Dropped", listCauses(stats.drops, DROPS));
    if (stats.leftOver > 0) addLine("Left over", count(stats.leftOver, "request"));
    const store = linkOf(crawler.engine)?.store;
    if (store?.items) addLine("Job", describeJob(crawler, store.items.earlier));
    const sharing = store?.sharing;
    if (sharing) addLine("Shared crawl", `${sharing.name}. These figures are this worker's.`);
    // What follows would be a guess, if this run saw only a part of the crawl.
    if (store?.hasEarlierPages) return lines;
    if (stats.responses > 0) addLine("No link matched", idleRules.unmatched.join(", "));
    addLine("An earlier rule took every link of", idleRules.overshadowed.join(", "));
    if (items === 0 && stats.reason !== "stopped") {
      addLine("No items", explainNoItems(crawler, idleRules));
    }
    return lines;
  };
}

function describeJob({ stats, settings }: Crawler, earlier: number): string {
  const sentences: string[] = [];
  if (earlier > 0) sentences.push(`${count(earlier, "item")} came from earlier runs.`);
  const isOver = stats.reason === "finished";
  if (!isOver) sentences.push(`Run the same command to go on from ${settings.job}.`);
  return sentences.join(" ");
}

function explainNoItems({ stats, settings }: Crawler, idleRules: IdleRules): string {
  // Another run or another worker may have queued the start requests.
  const isAlone = settings.job === undefined && settings.redis === undefined;
  if (stats.scheduled === 0 && isAlone) return "the spider gave no start request. Check startUrls.";
  if (stats.responses === 0) return "no page was fetched.";
  if (!settings.followLinks) return "followLinks is off, and the start pages gave none.";
  if (idleRules.overshadowed.length > 0) return "put narrow rules before broad ones.";
  const hasLosses = Object.keys(stats.drops).some((cause) => cause !== "duplicate");
  if (hasLosses || stats.errors > 0) return "see what was dropped or failed, above.";
  if (idleRules.unmatched.length > 0) return "check the patterns of the rules above.";
  return "no callback gave one. Check the selectors.";
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

function listCauses(counts: Record<string, number>, wording: Record<string, string>): string {
  const causes = Object.entries(counts);
  return causes.map(([cause, number]) => `${wording[cause] ?? cause} (${number})`).join(", ");
}
