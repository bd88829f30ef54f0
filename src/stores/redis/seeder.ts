// Every worker reads the spider's start requests, and Redis takes each from the first to bring it.
// So there is no leader to elect, and nothing to mend when a worker dies half way through them.
import { requireRequest } from "#engine/start-feed";
import type { Request } from "#http";
import { fingerprint } from "#queue/duplicate-filter";
import { iterateOutputs, type StartRequests } from "#spiders";
import { digest } from "#stores/redis/digest";
import type { Verdict } from "#stores/redis/messages";

export interface SeederParts {
  /** Offers a start request to Redis, under a key that is the same on every worker. */
  add(request: Request, key: string, onVerdict: (verdict: Verdict) => void): void;
  /** Tells Redis that there are no more. */
  endStarts(): void;
}

export class Seeder {
  /** True if the spider threw. Another worker, or a later run, may still get to the end. */
  hasFailed = false;
  readonly #parts: SeederParts;
  /** How often each page has come so far. One that is listed twice is fetched twice. */
  readonly #occurrences = new Map<string, number>();
  #room = 0;
  #isStopped = false;
  #resume = (): void => {};

  constructor(parts: SeederParts) {
    this.#parts = parts;
  }

  /** A list goes in whole. A generator is read only as room is offered, so it may be endless. */
  async read(given: StartRequests): Promise<void> {
    try {
      const starts = await given;
      if (Array.isArray(starts)) this.#addAll(starts);
      else await this.#addLazily(starts);
    } catch (thrown) {
      this.hasFailed = true;
      throw thrown;
    }
    this.#occurrences.clear();
    if (!this.#isStopped) this.#parts.endStarts();
  }

  /** This many more may be put in. */
  offer(room: number): void {
    this.#room = room;
    if (room > 0) this.#resume();
  }

  /** Leaves the spider's generator at its next `yield`. */
  stop(): void {
    this.#isStopped = true;
    this.#resume();
  }

  #addAll(requests: Request[]): void {
    for (const request of requests) this.#parts.add(request, this.#keyOf(request), () => {});
  }

  async #addLazily(starts: Awaited<StartRequests>): Promise<void> {
    for await (const request of iterateOutputs(starts)) {
      requireRequest(request);
      if (this.#isStopped) return;
      const verdict = await new Promise<Verdict>((resolve) => {
        this.#parts.add(request, this.#keyOf(request), resolve);
      });
      if (verdict !== "given") this.#room -= 1;
      await this.#waitForRoom();
      if (this.#isStopped) return;
    }
  }

  #keyOf(request: Request): string {
    const page = digest(fingerprint(request));
    const occurrence = (this.#occurrences.get(page) ?? 0) + 1;
    this.#occurrences.set(page, occurrence);
    return `start ${occurrence} ${page}`;
  }

  async #waitForRoom(): Promise<void> {
    if (this.#room > 0 || this.#isStopped) return;
    await new Promise<void>((resolve) => {
      this.#resume = resolve;
    });
  }
}
