// The rows of the timeline: one for each download, be it of a page or of a robots.txt.
import { isEnding, type Crawl, type Try } from "#cli/replay/model/crawl";
import type { Tone } from "#cli/replay/model/words";
import type { Step } from "#cli/replay/recording";

export interface Bar {
  address: number;
  of: Try;
  /** Positions. A download that never ended has Infinity. */
  start: number;
  end: number;
  /** Whether it began its try, and so is what the wait in the queue led up to. */
  isFirst: boolean;
  isRobots: boolean;
}

export interface Result {
  mark: string;
  words: string;
  tone: Tone;
}

export const RESULTS = {
  arrived: { mark: "✓", words: "arrived", tone: "good" },
  redirected: { mark: "→", words: "redirected", tone: "notice" },
  again: { mark: "↻", words: "to be tried again", tone: "notice" },
  failed: { mark: "✗", words: "failed or refused", tone: "bad" },
  running: { mark: "…", words: "under way", tone: "busy" },
} satisfies Record<string, Result>;

/** In the order in which they started. */
export function findBars(crawl: Crawl): Bar[] {
  const bars: Bar[] = [];
  const open = new Map<number, Bar>();

  function begin(of: Try, address: number, start: number, isRobots: boolean): void {
    const earlier = open.get(of.request);
    const isFirst = earlier === undefined;
    const bar = { address, of, start, end: Infinity, isFirst, isRobots };
    open.set(of.request, bar);
    bars.push(bar);
    if (earlier !== undefined) earlier.end = start;
  }

  function askRobots(bar: Bar, address: number, position: number): void {
    if (bar.isRobots) {
      begin(bar.of, address, position, true);
      return;
    }
    // The request has sent nothing of its own yet, so its bar becomes that of robots.txt.
    bar.address = address;
    bar.isRobots = true;
  }

  for (const [index, step] of crawl.recording.steps.entries()) {
    if (!("request" in step) || step.request === undefined) continue;
    const position = index + 1;
    const { address } = crawl.request(step.request);
    const bar = open.get(step.request);
    if (step.kind === "taken") {
      const taken = crawl.triesOf(step.request).find((one) => one.taken === position);
      if (taken !== undefined) begin(taken, address, position, false);
    }
    if (bar === undefined) continue;
    if (step.kind === "robotsAsked") askRobots(bar, step.address, position);
    if (step.kind === "robotsRead") begin(bar.of, address, position, false);
    if (isEnding(step)) {
      bar.end = position;
      open.delete(step.request);
    }
  }
  return bars.filter((bar) => !onlyStepsBack(crawl, bar));
}

/** A request that has fetched robots.txt may go back to the queue, with no download of its own. */
function onlyStepsBack(crawl: Crawl, { isFirst, isRobots, end }: Bar): boolean {
  return !isFirst && !isRobots && crawl.stepAt(end)?.kind === "steppedBack";
}

/** How the download stands at this position. */
export function resultOf(crawl: Crawl, bar: Bar, position: number): Result {
  const isRunning = bar.start <= position && position < bar.end;
  return isRunning ? RESULTS.running : resultIn(crawl.stepAt(bar.end), bar);
}

function resultIn(ending: Step | undefined, bar: Bar): Result {
  switch (ending?.kind) {
    case "arrived":
    case "robotsRead":
      return RESULTS.arrived;
    case "redirected":
    case "robotsAsked":
      return RESULTS.redirected;
    case "steppedBack":
      // A robots.txt that has moved to a host that is not ready.
      return bar.isRobots ? RESULTS.redirected : RESULTS.again;
    case "retried":
      return RESULTS.again;
    case "failed":
    case "disallowed":
      return RESULTS.failed;
    default:
      return RESULTS.running;
  }
}
