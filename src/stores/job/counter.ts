import type { Journal } from "#stores/job/journal";

/** Counts up from 0, and goes on in the next run where it left off. */
export class Counter {
  value: number;
  readonly #journal: Journal;
  readonly #key: string;

  constructor(journal: Journal, name: string) {
    this.#journal = journal;
    this.#key = `count ${name}`;
    this.value = Number(journal.get(this.#key) ?? 0);
  }

  /** Gives the value that it had before. */
  add(amount = 1): number {
    const before = this.value;
    this.value += amount;
    this.#journal.put(this.#key, String(this.value));
    return before;
  }
}
