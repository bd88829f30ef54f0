// A request that comes before its turn waits here. It holds no slot, since the requests that it
// waits for may need that slot.
import type { Request } from "#http";
import type { Timer } from "#loop";
import type { CrawlParts } from "#stores/cache/memory";

/** The time between two looks at whether the crawl can still move, in ms. */
const TIME_BETWEEN_LOOKS = 10;

export class WaitingRoom {
  readonly #parts: CrawlParts;
  readonly #onLook: (timeStuck: number) => void;
  readonly #waiting = new Set<Request>();
  /** The URLs of those that have gone back to the queue, and have yet to get a slot. */
  readonly #returning = new Set<string>();
  #lastArrivalAt = 0;
  #timer: Timer | undefined;
  #endJob = (): void => {};

  constructor(parts: CrawlParts, onLook: (timeStuck: number) => void) {
    this.#parts = parts;
    this.#onLook = onLook;
  }

  /** True while a request that has waited is back in the queue. Later ones must not pass it. */
  get hasReturning(): boolean {
    return this.#returning.size > 0;
  }

  /** Hears of each request that gets a slot. True if it has waited here. */
  noteArrival({ url }: Request): boolean {
    this.#lastArrivalAt = this.#parts.settings.reactor.clock.now();
    return this.#returning.delete(url);
  }

  /** Keeps the request, and gives the function that sends it back to the queue. */
  add(request: Request): () => void {
    if (this.#waiting.size === 0) {
      this.#endJob = this.#parts.getEngine().slots.keepOpen("the requests that wait for the cache");
      this.#lookLater();
    }
    const firstInLine = request.replace({ priority: request.priority + 1 });
    this.#waiting.add(firstInLine);
    return () => this.#sendBack(firstInLine);
  }

  #sendBack(request: Request): void {
    if (!this.#waiting.delete(request)) return;
    const engine = this.#parts.getEngine();
    this.#returning.add(request.url);
    engine.scheduler.enqueue(request);
    engine.wake();
    if (this.#waiting.size > 0) return;
    this.#timer?.cancel();
    this.#endJob();
  }

  #lookLater(): void {
    this.#timer = this.#parts.settings.reactor.callLater(TIME_BETWEEN_LOOKS, () => {
      this.#lookLater();
      if (this.#parts.getEngine().stopReason) {
        for (const request of this.#waiting) this.#sendBack(request);
      } else {
        this.#onLook(this.#timeStuck());
      }
    });
  }

  /** How long the crawl has had nothing to ask, in ms. Infinity if it never will have. */
  #timeStuck(): number {
    const { reactor } = this.#parts.settings;
    const { scheduler, slots, feed } = this.#parts.getEngine();
    if (scheduler.size > 0 || slots.downloads.size > 0) return 0;
    const isOurJobTheLast = slots.jobs.size === 1;
    if (feed.isDone && isOurJobTheLast) return Infinity;
    // A callback or the start requests may be waiting for one of these pages.
    return reactor.clock.now() - this.#lastArrivalAt;
  }
}
