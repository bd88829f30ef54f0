import { describe, hostnameOf, Request } from "#http";
import { toError } from "#loop";
import type { Queue } from "#queue/queue";
import { iterateOutputs, type StartRequests } from "#spiders";

/** How many start requests may wait while we look ahead: for a second host, and once we have one. */
const LOOK_AHEAD_ON_ONE_HOST = 100;
const LOOK_AHEAD_ON_MANY_HOSTS = 1000;

export interface FeedParts {
  queue: Queue;
  schedule(request: Request): void;
  wake(): void;
  onError(error: Error): void;
}

/** Reads a spider's start requests no faster than there is room, so that they may be endless. */
export class StartFeed {
  /** True once there is nothing more to read. */
  isDone = false;
  readonly #parts: FeedParts;
  /** How many slots were free at the last offer. */
  #freeSlots = 0;
  /** How many more requests have been read than downloads started. */
  #readAhead = 0;
  #isLookingAhead = false;
  /** The first two host names that were read. */
  readonly #hostnames = new Set<string>();
  #isStopped = false;
  #resume = (): void => {};

  constructor(parts: FeedParts) {
    this.#parts = parts;
  }

  /** Whether the requests that were read so far are for more than one host. */
  get hasManyHosts(): boolean {
    return this.#hostnames.size > 1;
  }

  /** Schedules the requests as room is offered. A throw ends the feed, and goes to `onError`. */
  async read(starts: StartRequests): Promise<void> {
    try {
      await this.#scheduleEach(await starts);
    } catch (thrown) {
      this.#parts.onError(toError(thrown));
    }
    this.isDone = true;
    this.#parts.wake();
  }

  /** This many slots are free, and the queue has nothing ready for them. */
  offer(freeSlots: number): void {
    this.#freeSlots = freeSlots;
    this.#resumeIfRoom();
  }

  noteDownload(): void {
    if (this.#readAhead > 0) this.#readAhead -= 1;
    if (this.#freeSlots > 0) this.#freeSlots -= 1;
    if (this.#isLookingAhead) this.#resumeIfRoom();
  }

  /** A host keeps us waiting. From now on, read past the free slots in search of other hosts. */
  lookAhead(): void {
    this.#isLookingAhead = true;
    this.#resumeIfRoom();
  }

  /** Leaves the spider's generator at its next `yield`, so that its `finally` can run. */
  stop(): void {
    this.#isStopped = true;
    this.#resume();
  }

  async #scheduleEach(starts: Awaited<StartRequests>): Promise<void> {
    // An array is queued whole, so that no link overtakes a start URL.
    const isLazy = !Array.isArray(starts);
    for await (const request of iterateOutputs(starts)) {
      requireRequest(request);
      this.#parts.schedule(request);
      this.#readAhead += 1;
      if (!this.hasManyHosts) this.#hostnames.add(hostnameOf(request.url));
      if (isLazy) await this.#waitForRoom();
      if (this.#isStopped) return;
    }
  }

  #hasRoom(): boolean {
    if (this.#readAhead < this.#freeSlots) return true;
    const limit = this.hasManyHosts ? LOOK_AHEAD_ON_MANY_HOSTS : LOOK_AHEAD_ON_ONE_HOST;
    return this.#isLookingAhead && this.#readAhead < limit;
  }

  #resumeIfRoom(): void {
    // A request that was dropped will never be downloaded, so count no more than are queued.
    this.#readAhead = Math.min(this.#readAhead, this.#parts.queue.size);
    if (this.#hasRoom()) this.#resume();
  }

  async #waitForRoom(): Promise<void> {
    if (this.#hasRoom() || this.#isStopped) return;
    // The requests may all have been dropped, and then nothing else would bring the next offer.
    this.#parts.wake();
    await new Promise<void>((resolve) => {
      this.#resume = resolve;
    });
  }
}

export function requireRequest(value: unknown): asserts value is Request {
  if (!(value instanceof Request)) throw new TypeError(`${describe(value)} is not a Request`);
}
