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

/** A request's place in a Line. `arrival` counts up with each new place, so the lowest is oldest. */
export interface Place {
  request: Request;
  /** Any number. Go by this one, and not by the request's own. */
  priority: number;
  arrival: number;
}

/** Waiting requests: the highest priority first, and otherwise first in, first out. */
export class Line {
  /** The place that `takeFirst` would give. It stays in the line. */
  get first(): Place | undefined {
    throw new Error("TODO: write first");
  }

  add(place: Place): void {
    throw new Error("TODO: write add");
  }

  /** Removes the oldest place of the highest priority, and gives it. Undefined if none is waiting. */
  takeFirst(): Place | undefined {
    throw new Error("TODO: write takeFirst");
  }
}

/**
 * Below 0 if `one` should go first, and above 0 if `other` should, as `sort` expects. The crawler
 * has a Line for each host, and chooses between them by comparing their first places.
 */
export function comparePlaces(one: Place, other: Place): number {
  throw new Error("TODO: write comparePlaces");
}
