// The private state is yours to design, and you may give either class more members.
import type { Request } from "#http";

/**
 * The requests that wait for a slot: first in, first out. `T` is the type of its members. The
 * crawler also uses it for other things that wait in line, so never look inside a member.
 */
export class Scheduler<T = Request> {
  /** How many are waiting. */
  get size(): number {
    throw new Error("TODO: write size");
  }

  /** Adds one at the back, even if the same one is waiting already. */
  enqueue(request: T): void {
    throw new Error("TODO: write enqueue");
  }

  /** Removes the one that has waited longest, and gives it. Undefined if none is waiting. */
  next(): T | undefined {
    throw new Error("TODO: write next");
  }
}

/** What decides the order. `arrival` counts up, so the lowest is the oldest. */
export interface Rank {
  priority: number;
  arrival: number;
}

/** Waiting requests: the highest priority first, and otherwise first in, first out. */
export class Line {
  /** `arrival` is higher than any that came before. `priorityInLine` gives the priority. */
  add(request: Request, arrival: number): void {
    throw new Error("TODO: write add");
  }

  /** Removes the oldest request of the highest priority, and gives it. Undefined if none waits. */
  takeFirst(): Request | undefined {
    throw new Error("TODO: write takeFirst");
  }

  /** The rank of the request that `takeFirst` would give. The object may have more fields. */
  get first(): Rank | undefined {
    throw new Error("TODO: write first");
  }
}

/**
 * Below 0 if `one` should go first, and above 0 if `other` should, as `sort` expects. The crawler
 * has a Line for each host, and chooses between them by comparing their `first`.
 */
export function compareRanks(one: Rank, other: Rank): number {
  throw new Error("TODO: write compareRanks");
}

/** This is given. A request that is tried again after a failure never jumps the line. */
export function priorityInLine({ priority, retries }: Request): number {
  return retries > 0 ? Math.min(priority, 0) : priority;
}
