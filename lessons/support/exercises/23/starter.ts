// The private state and the helper methods are yours to design. You need no other import.
import type { Request } from "#http";
import type { Queue } from "#queue/queue";

/** Keeps requests under numbers, somewhere that outlives the process. You are given one. */
export interface Shelf {
  /** All that is on the shelf, in no particular order. Ask once, before you change anything. */
  entries(): Iterable<{ id: number; request: Request }>;
  /** Takes the place of whatever had that number. It throws if the request cannot be stored. */
  put(id: number, request: Request): void;
  delete(id: number): void;
}

/** A queue that forgets a request only once it is acknowledged. */
export class DurableQueue implements Queue {
  /** `inner` is empty, and decides the order. `shelf` may hold what an earlier process left. */
  constructor(inner: Queue, shelf: Shelf) {
    throw new Error("TODO: write constructor");
  }

  /** How many requests wait for a slot. */
  get size(): number {
    throw new Error("TODO: write size");
  }

  enqueue(request: Request): void {
    throw new Error("TODO: write enqueue");
  }

  /** The request that should go now, if there is one. */
  next(): Request | undefined {
    throw new Error("TODO: write next");
  }

  /** The crawl begins. A queue calls `wake` when a request that had to wait becomes ready. */
  open(wake: () => void): void {
    throw new Error("TODO: write open");
  }

  /** The request has left its slot. */
  release(request: Request): void {
    throw new Error("TODO: write release");
  }

  /** Every output of the request has been dealt with. It is the very object that `next` gave. */
  acknowledge(request: Request): void {
    throw new Error("TODO: write acknowledge");
  }
}
