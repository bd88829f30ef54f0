// Start requests across runs: each is queued once, and once all are, the spider is not asked again.
import type { Engine } from "#engine/engine";
import type { Request } from "#http";
import type { StartRequests } from "#spiders";
import type { Journal } from "#stores/job/journal";
import type { Tallies } from "#stores/job/tallies";

const SOURCE = "starts";
const ALL_QUEUED = "starts queued";

export class Starts {
  /** True while a list goes to disk. Nothing should be fetched yet, or links would overtake it. */
  isQueuingList = false;
  readonly #journal: Journal;
  readonly #tallies: Tallies;
  readonly #engine: Engine;
  /** Those that we have passed on. The tallies hear of one only if it reaches the queue. */
  readonly #passedOn = new WeakSet<Request>();
  #hasPassedOnAll = false;

  constructor(journal: Journal, tallies: Tallies, engine: Engine) {
    this.#journal = journal;
    this.#tallies = tallies;
    this.#engine = engine;
    journal.beforeWrite.push(() => this.#noteIfAllQueued());
  }

  get areAllQueued(): boolean {
    return this.#journal.get(ALL_QUEUED) !== undefined;
  }

  /** Those of the spider's start requests that no earlier run has queued. */
  remaining(read: () => StartRequests): StartRequests {
    if (this.areAllQueued) return [];
    const starts = read();
    return Array.isArray(starts) ? this.#queueList(starts) : this.#withoutRepeats(starts);
  }

  /** Call it for every request, in the step that queues it. */
  noteQueued(request: Request): void {
    if (this.#passedOn.delete(request)) this.#tallies.noteQueued(SOURCE, request);
  }

  /** The start feed would queue a list in one go, so all of it would wait in memory for a write. */
  async #queueList(starts: Request[]): Promise<Request[]> {
    this.isQueuingList = true;
    try {
      const requests = this.#withoutRepeats(takeEach(starts));
      for await (const request of requests) this.#engine.schedule(request);
    } finally {
      this.isQueuingList = false;
    }
    return [];
  }

  async *#withoutRepeats(starts: StartRequests): AsyncGenerator<Request> {
    for await (const request of await starts) {
      if (!this.#tallies.isRepeat(SOURCE, request)) {
        this.#passedOn.add(request);
        yield request;
      }
      await this.#journal.catchUp();
      if (this.#engine.stopReason) return;
    }
    this.#hasPassedOnAll = true;
    this.#journal.writeSoon();
  }

  /** A feed that has ended without a stop has scheduled all that it was given. */
  #noteIfAllQueued(): void {
    const { feed, stopReason } = this.#engine;
    if (!this.#hasPassedOnAll || !feed.isDone || stopReason) return;
    this.#hasPassedOnAll = false;
    this.#journal.put(ALL_QUEUED, "");
  }
}

/** Empties the list as it goes, so that each request is freed once it is on disk. */
function* takeEach(list: Request[]): Generator<Request> {
  list.reverse();
  while (true) {
    const request = list.pop();
    if (request === undefined) return;
    yield request;
  }
}
