import { HttpResponse, Request, type DownloadError } from "#http";
import type { Clock } from "#loop";
import type { Queue } from "#queue/queue";
import type { Outputs } from "#scrape/spider-middleware";

/** Running callbacks that have given this many Requests between them are taken to be endless. */
const FLOOD = 200_000;
/** After one such flood, a callback counts as endless once it has given this many Requests. */
const REPEATED_FLOOD = 1000;
/** At the limit, a callback that gives only Requests for this many ms also counts as endless. */
const LONGEST_TRICKLE = 5000;

export interface PageLimitParts {
  limit: number;
  queue: Queue;
  clock: Clock;
  warn(message: string): void;
}

/** Counts pages towards `pageLimit`, and sees to it that no callback can keep the crawl from ending. */
export class PageLimit {
  readonly #parts: PageLimitParts;
  /** The `request` of each response whose callback or errback we have ended. */
  readonly #cutShort = new WeakSet<Request>();
  #pages = 0;
  #requestsOfRunningCallbacks = 0;
  #hasSeenFlood = false;

  constructor(parts: PageLimitParts) {
    this.#parts = parts;
  }

  /** How many more pages may reach a callback. */
  get pagesLeft(): number {
    return this.#parts.limit - this.#pages;
  }

  countPage(): void {
    this.#pages += 1;
  }

  /**
   * A spider middleware. At the limit we wait for running callbacks, so as to lose none of their
   * items. This ends one that gives Requests without end, when the crawl can use no more of them.
   */
  async *endEndlessCallback(response: HttpResponse, outputs: Outputs): Outputs {
    const { clock, warn } = this.#parts;
    let requests = 0;
    let uselessSince = Infinity;
    try {
      for await (const output of outputs) {
        yield output;
        if (!(output instanceof Request)) {
          uselessSince = Infinity;
          continue;
        }
        requests += 1;
        this.#requestsOfRunningCallbacks += 1;
        if (this.pagesLeft <= 0) uselessSince = Math.min(uselessSince, clock.now());
        if (this.#isFlood(requests) || clock.now() > uselessSince + LONGEST_TRICKLE) {
          warn(`Ended the callback of ${response.url}: pageLimit can use no more of its Requests`);
          this.#cutShort.add(response.request);
          return;
        }
      }
    } finally {
      this.#requestsOfRunningCallbacks -= requests;
    }
  }

  /** Whether we ended the callback or errback that was given this outcome of the request. */
  hasCutShort(request: Request, outcome: HttpResponse | DownloadError): boolean {
    const response = outcome instanceof HttpResponse ? outcome : outcome.response;
    return this.#cutShort.has(response?.request ?? request);
  }

  #isFlood(requestsOfOnePage: number): boolean {
    const isEnoughQueued = this.#parts.queue.size >= this.pagesLeft;
    if (!isEnoughQueued) return false;
    if (this.#requestsOfRunningCallbacks > FLOOD) this.#hasSeenFlood = true;
    return this.#hasSeenFlood && requestsOfOnePage > REPEATED_FLOOD;
  }
}
