import type { Marks } from "#queue/visit-filter";
import type { Journal } from "#stores/job/journal";

const NOT_PLAIN_ASCII = /[^ -~]/g;
/** Room for some ten thousand URLs. It counts characters, since one URL can have thousands. */
const MOST_REMEMBERED_CHARACTERS = 1_000_000;

/** A set of strings on disk, such as the seen set. `name` tells it from the job's other sets. */
export class StoredSet implements Marks {
  readonly #journal: Journal;
  readonly #name: string;
  /** The keys that were found lately. A link in a site's menu is asked about on every page. */
  readonly #remembered = new Set<string>();
  #rememberedCharacters = 0;

  constructor(journal: Journal, name: string) {
    this.#journal = journal;
    this.#name = name;
  }

  has(member: string): boolean {
    const key = this.#keyOf(member);
    if (this.#remembered.has(key)) return true;
    const isStored = this.#journal.get(key) !== undefined;
    if (isStored) this.#remember(key);
    return isStored;
  }

  add(member: string): void {
    this.#journal.put(this.#keyOf(member), "");
  }

  /** It looks first, because a deletion costs a write even when there is nothing to delete. */
  delete(member: string): void {
    if (!this.has(member)) return;
    const key = this.#keyOf(member);
    this.#journal.delete(key);
    this.#remembered.delete(key);
  }

  /** When the room is used up it forgets them all. The common ones are soon back. */
  #remember(key: string): void {
    if (this.#rememberedCharacters + key.length > MOST_REMEMBERED_CHARACTERS) {
      this.#remembered.clear();
      this.#rememberedCharacters = 0;
    }
    this.#remembered.add(key);
    this.#rememberedCharacters += key.length;
  }

  /** A URL is always ASCII, but a callback's name need not be. */
  #keyOf(member: string): string {
    return `${this.#name} ${member.replace(NOT_PLAIN_ASCII, escape)}`;
  }
}
