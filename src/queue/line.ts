import TinyQueue from "tinyqueue";
import type { Request } from "#http";

/** What decides the order. `arrival` counts up over all hosts, so the lowest is the oldest. */
export interface Rank {
  priority: number;
  arrival: number;
}

/** A request's place in its line. */
interface Place extends Rank {
  request: Request;
  behind: Place | undefined;
}

/** One host's waiting requests: the highest priority first, and otherwise first in, first out. */
export class Line {
  // Nearly all have priority 0. Each of those points to the one behind it, so a line needs no array.
  #front: Place | undefined;
  #back: Place | undefined;
  /** Any others are in a heap, which keeps the best on top. */
  #others: TinyQueue<Place> | undefined;

  /** The rank of the request that `takeFirst` would give. */
  get first(): Rank | undefined {
    return this.#firstPlace();
  }

  add(request: Request, arrival: number): void {
    const priority = priorityInLine(request);
    const place = { request, priority, arrival, behind: undefined };
    if (priority !== 0) {
      this.#others ??= new TinyQueue<Place>([], compareRanks);
      this.#others.push(place);
      return;
    }
    if (this.#back === undefined) this.#front = place;
    else this.#back.behind = place;
    this.#back = place;
  }

  takeFirst(): Request | undefined {
    const place = this.#firstPlace();
    if (place === undefined) return undefined;
    if (place === this.#front) this.#front = place.behind;
    else this.#others?.pop();
    if (this.#front === undefined) this.#back = undefined;
    return place.request;
  }

  #firstPlace(): Place | undefined {
    const other = this.#others?.peek();
    if (other === undefined) return this.#front;
    if (other.priority > 0) return other;
    return this.#front ?? other;
  }
}

/**
 * A retry loses any priority above 0. If it went straight to the front, it would use up all its
 * tries during one short outage.
 */
export function priorityInLine({ priority, retries }: Request): number {
  return retries > 0 ? Math.min(priority, 0) : priority;
}

/** Below 0 if `one` should go first: it has the higher priority, or else it is older. */
export function compareRanks(one: Rank, other: Rank): number {
  if (one.priority !== other.priority) return other.priority - one.priority;
  return one.arrival - other.arrival;
}
