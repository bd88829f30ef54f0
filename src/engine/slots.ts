import type { Request } from "#http";
import { Deferred } from "#loop";

/** Knows all the work that is under way, and owns the close deferred. */
export class Slots {
  /** The close deferred. It fires when the crawl is over. */
  readonly closed = new Deferred();
  /** The request in each slot that is taken, by the slot's number. */
  readonly downloads = new Map<number, Request>();
  /** Work that needs no slot but may still give requests, such as a running callback. */
  readonly jobs = new Set<{ label: string }>();

  constructor(readonly size: number) {}

  /** How many slots hold no request. */
  get free(): number {
    return this.size - this.downloads.size;
  }

  /** True if no download and no job is under way. */
  get isIdle(): boolean {
    return this.downloads.size === 0 && this.jobs.size === 0;
  }

  /** What is under way, in words. */
  get pending(): string[] {
    const urls = Array.from(this.downloads.values(), (request) => request.url);
    const labels = Array.from(this.jobs, (job) => job.label);
    return [...urls, ...labels];
  }

  /** Puts the request in the lowest free slot, counting from 0, and gives that slot's number. */
  take(request: Request): number {
    if (this.free <= 0) {
      throw new RangeError(`No slot is free for ${request.url}. Check \`free\` before \`take\`.`);
    }
    let slot = 0;
    while (this.downloads.has(slot)) slot += 1;
    this.downloads.set(slot, request);
    return slot;
  }

  /** Frees the slot. It closes nothing, because the page that was in it has yet to be read. */
  release(slot: number): void {
    this.downloads.delete(slot);
  }

  /** Adds a job, and gives the function that ends it. Two jobs may have the same label. */
  keepOpen(label: string): () => void {
    const job = { label };
    this.jobs.add(job);
    return () => this.jobs.delete(job);
  }

  /** True if no page is left that could give a request: in the queue, in a slot or in a job. */
  isOver(queue: { readonly size: number }): boolean {
    return queue.size === 0 && this.isIdle;
  }

  /** Fires the close deferred now, whatever is under way. Every later call does nothing. */
  close(): void {
    if (!this.closed.called) this.closed.callback();
  }
}
