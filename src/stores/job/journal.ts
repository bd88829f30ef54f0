// The job's database, as a map that can be read and changed without waiting. Changes gather in
// memory, and go to disk together in one atomic write. A write begins only between two turns, so
// all that is changed without an `await` in between is on disk, or none of it is.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { ClassicLevel } from "classic-level";
import { explainFailure } from "#stores/job/errors";
import type { StoreError } from "#stores/store";

/** The latest value of each key. Null stands for a deletion. */
type Changes = Map<string, string | null>;

/** With this many changes in memory, whoever can wait should. */
const CROWDED = 5000;

/** Every key must be ASCII: the library's `getSync` can cut a long key at any other character. */
export class Journal {
  /** Each is called just before a write, and may add changes to it. */
  readonly beforeWrite: (() => void)[] = [];
  /** Each is called once a write is on disk. */
  readonly afterWrite: (() => void)[] = [];
  readonly #database: ClassicLevel;
  readonly #folder: string;
  readonly #fail: (error: Error) => void;
  #gathering: Changes = new Map();
  #beingWritten: Changes = new Map();
  #writing: Promise<void> | undefined;
  #isWriteDue = false;
  #isEnded = false;
  #waiters: (() => void)[] = [];

  constructor(database: ClassicLevel, folder: string, fail: (error: Error) => void) {
    this.#database = database;
    this.#folder = folder;
    this.#fail = fail;
  }

  get(key: string): string | undefined {
    const changes = this.#gathering.has(key) ? this.#gathering : this.#beingWritten;
    const changed = changes.get(key);
    if (changed === null) return undefined;
    if (changed !== undefined) return changed;
    // Code that a stop left running may ask after the end. Nothing that it does is kept.
    if (this.#database.status !== "open") return undefined;
    try {
      return this.#database.getSync(key);
    } catch (thrown) {
      throw this.#breakOff(thrown);
    }
  }

  put(key: string, value: string): void {
    this.#gathering.set(key, value);
    this.writeSoon();
  }

  delete(key: string): void {
    this.#gathering.set(key, null);
    this.writeSoon();
  }

  /** What is on disk under keys that start with this word and a space, without that start. */
  async *scan(word: string): AsyncGenerator<{ name: string; value: string }> {
    const start = `${word} `;
    // "!" is the character after the space.
    for await (const [key, value] of this.#database.iterator({ gte: start, lt: `${word}!` })) {
      yield { name: key.slice(start.length), value };
    }
  }

  /** Sees to it that a write begins after this call. */
  writeSoon(): void {
    this.#isWriteDue = true;
    if (!this.#isEnded) this.#writing ??= this.#writeUntilDone();
  }

  /** A promise to wait for, if changes pile up faster than the disk takes them. */
  catchUp(): Promise<void> | undefined {
    if (this.#gathering.size < CROWDED || this.#isEnded) return undefined;
    return new Promise((resolve) => this.#waiters.push(resolve));
  }

  /**
   * Gives up the changes that are not on disk, and all later ones, just as a crash would. That is
   * the safe way out of a step that failed halfway.
   */
  abandon(): void {
    this.#isEnded = true;
  }

  /** Writes what is left, and waits until even a power cut could not take it. Reading goes on. */
  async finish(): Promise<void> {
    this.writeSoon();
    await this.#writing;
    if (this.#isEnded) return;
    this.#isEnded = true;
    try {
      await this.#database.put("closed", "", { sync: true });
    } catch (thrown) {
      this.#breakOff(thrown);
    }
  }

  /** Unlocks the folder. */
  release(): Promise<void> {
    return this.#database.close();
  }

  /** One write at a time. The slower the disk, the more pages share the next. */
  async #writeUntilDone(): Promise<void> {
    try {
      while (this.#isWriteDue) {
        await nextTurn();
        if (this.#isEnded) break;
        await this.#write();
      }
    } catch (thrown) {
      // A later write must not follow a failed one, which has left a gap.
      this.#breakOff(thrown);
    }
    this.#writing = undefined;
    this.#resumeWaiters();
  }

  #resumeWaiters(): void {
    for (const resume of this.#waiters) resume();
    this.#waiters = [];
  }

  async #write(): Promise<void> {
    for (const prepare of this.beforeWrite) prepare();
    this.#beingWritten = this.#gathering;
    this.#gathering = new Map();
    this.#isWriteDue = false;
    this.#resumeWaiters();
    const batch = this.#database.batch();
    for (const [key, value] of this.#beingWritten) {
      if (value === null) batch.del(key);
      else batch.put(key, value);
    }
    await batch.write();
    this.#beingWritten = new Map();
    for (const notify of this.afterWrite) notify();
  }

  #breakOff(thrown: unknown): StoreError {
    const error = explainFailure(this.#folder, thrown);
    this.abandon();
    this.#fail(error);
    return error;
  }
}
