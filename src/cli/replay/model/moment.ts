// Where every request is after a given number of steps.
import type { Crawl, Try } from "#cli/replay/model/crawl";
import type { Step } from "#cli/replay/recording";

export interface Moment {
  /** In the order in which they will take a slot. */
  queue: Try[];
  /** The same, host by host. */
  lines: Map<number, Try[]>;
  /** By the slot's number. */
  slots: Map<number, Try>;
  callbacks: Try[];
}

export function momentAt(crawl: Crawl, position: number): Moment {
  const moment: Moment = { queue: [], lines: new Map(), slots: new Map(), callbacks: [] };
  for (const one of crawl.tries) {
    if (position < one.queued || position >= one.done) continue;
    if (position < one.taken) joinLine(moment, one);
    else if (position < one.freed) moment.slots.set(one.slot, one);
    else if (position < crawl.closed) moment.callbacks.push(one);
  }
  return moment;
}

function joinLine(moment: Moment, waiting: Try): void {
  const line = moment.lines.get(waiting.host) ?? [];
  line.push(waiting);
  moment.lines.set(waiting.host, line);
  moment.queue.push(waiting);
}

/** The positions at which something was lost. A link to a page that we have is no loss. */
export function findLosses(crawl: Crawl): number[] {
  const positions: number[] = [];
  for (const [index, step] of crawl.recording.steps.entries()) {
    if (isLoss(step)) positions.push(index + 1);
  }
  return positions;
}

function isLoss(step: Step): boolean {
  if (step.kind === "dropped") return step.cause !== "duplicate" || step.origin.via === "redirect";
  return ["failed", "disallowed", "threw", "itemDropped"].includes(step.kind);
}
