// A `readonly` field will do in place of any getter.
import type { Request } from "#http";
import { Deferred } from "#loop";

/** Knows all the work that is under way, and owns the close deferred. */
export class Slots {
  /** `size` is the number of slots. They are numbered from 0. */
  constructor(readonly size: number) {}

  /** How many slots hold no request. */
  get free(): number {
    throw new Error("TODO: write free");
  }

  /** The request in each slot that is taken, by the slot's number. */
  get downloads(): ReadonlyMap<number, Request> {
    throw new Error("TODO: write downloads");
  }

  /** Puts the request in the lowest free slot, and gives its number. Throws if none is free. */
  take(request: Request): number {
    throw new Error("TODO: write take");
  }

  /** Frees the slot. */
  release(slot: number): void {
    throw new Error("TODO: write release");
  }

  /** The jobs that have not ended. A job needs no slot, but may still give requests. */
  get jobs(): ReadonlySet<{ label: string }> {
    throw new Error("TODO: write jobs");
  }

  /** Adds a job, and gives the function that ends it. The label says what the job is. */
  keepOpen(label: string): () => void {
    throw new Error("TODO: write keepOpen");
  }

  /** True if no download and no job is under way. */
  get isIdle(): boolean {
    throw new Error("TODO: write isIdle");
  }

  /** What is under way: the URL of each download, and then the label of each job. */
  get pending(): string[] {
    throw new Error("TODO: write pending");
  }

  /** The close deferred. It fires, with no value, when the crawl is over. */
  get closed(): Deferred {
    throw new Error("TODO: write closed");
  }

  /** Whether the crawl is over. `queue` is where its requests wait. Asking closes nothing. */
  isOver(queue: { readonly size: number }): boolean {
    throw new Error("TODO: write isOver");
  }

  /** Fires the close deferred now, whatever is under way. Every later call does nothing. */
  close(): void {
    throw new Error("TODO: write close");
  }
}
