// A source of requests that a crash cut short is read again from its start. The seen set would let
// its `dontFilter` requests through a second time, so this remembers what each source has given.
// It goes by fingerprint and not by position, since the source may give them in another order.
import type { Request } from "#http";
import { fingerprint } from "#queue/duplicate-filter";
import { Counter } from "#stores/job/counter";
import type { Journal } from "#stores/job/journal";

/** A source may give one request several times on purpose, so we count. */
interface Tally {
  /** How many were queued, in all runs. */
  queued: number;
  /** The latest run in which the source gave it, and how often it did. */
  run: number;
  givenInRun: number;
}

export class Tallies {
  readonly #journal: Journal;
  readonly #run: number;

  constructor(journal: Journal) {
    this.#journal = journal;
    this.#run = new Counter(journal, "runs").add();
  }

  /** True if the source is only repeating what an earlier run has queued. Ask once for each. */
  isRepeat(source: string, request: Request): boolean {
    const key = keyOf(source, request);
    const tally = this.#read(key);
    if (tally.givenInRun >= tally.queued) return false;
    tally.givenInRun += 1;
    this.#journal.put(key, JSON.stringify(tally));
    return true;
  }

  /** Call it in the step that queues the request. */
  noteQueued(source: string, request: Request): void {
    const key = keyOf(source, request);
    const tally = this.#read(key);
    tally.givenInRun += 1;
    tally.queued += 1;
    this.#journal.put(key, JSON.stringify(tally));
  }

  #read(key: string): Tally {
    const text = this.#journal.get(key);
    if (text === undefined) return { queued: 0, run: this.#run, givenInRun: 0 };
    const tally: Tally = JSON.parse(text);
    if (tally.run === this.#run) return tally;
    return { queued: tally.queued, run: this.#run, givenInRun: 0 };
  }
}

function keyOf(source: string, request: Request): string {
  return `gave ${source} ${fingerprint(request)}`;
}
