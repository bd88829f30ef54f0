import type { Marks } from "#queue/visit-filter";
import type { Journal } from "#stores/job/journal";

const NOT_PLAIN_ASCII = /[^ -~]/g;

/** A set of strings on disk, such as the seen set. `name` tells it from the job's other sets. */
export class StoredSet implements Marks {
  readonly #journal: Journal;
  readonly #name: string;

  constructor(journal: Journal, name: string) {
    this.#journal = journal;
    this.#name = name;
  }

  has(member: string): boolean {
    return this.#journal.get(this.#keyOf(member)) !== undefined;
  }

  add(member: string): void {
    this.#journal.put(this.#keyOf(member), "");
  }

  /** It looks first, because a deletion costs a write even when there is nothing to delete. */
  delete(member: string): void {
    if (this.has(member)) this.#journal.delete(this.#keyOf(member));
  }

  /** A URL is always ASCII, but a callback's name need not be. */
  #keyOf(member: string): string {
    return `${this.#name} ${member.replace(NOT_PLAIN_ASCII, escape)}`;
  }
}
