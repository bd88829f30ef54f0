// Every item of the job, in the order in which their pages were acknowledged. Items are stored in
// chunks. A chunk counts only once an entry of the log names it, so that a page with more items
// than memory holds can store them early, and still give all of them or none.
import type { Item } from "#http";
import { Counter } from "#stores/job/counter";
import type { Journal } from "#stores/job/journal";
import { fromPlain, type Plain } from "#stores/plain-data";
import { StoreError, type StoredItems } from "#stores/store";

/** Its reader starts at the job's first item, and gets only those that are safe on disk. */
export class ItemLog implements StoredItems {
  readonly earlier: number;
  onMore = (): void => {};
  readonly #journal: Journal;
  readonly #chunks: Counter;
  readonly #entries: Counter;
  readonly #items: Counter;
  #itemsBeingWritten = 0;
  #itemsOnDisk: number;
  #itemsRead = 0;
  #entriesRead = 0;
  // What is left of the entry and of the chunk that are being read. Both are reversed, for `pop`.
  #unreadChunks: number[] = [];
  #unreadItems: Plain[] = [];

  constructor(journal: Journal) {
    this.#journal = journal;
    this.#chunks = new Counter(journal, "chunks");
    this.#entries = new Counter(journal, "entries");
    this.#items = new Counter(journal, "items");
    this.earlier = this.#items.value;
    this.#itemsOnDisk = this.earlier;
    journal.beforeWrite.push(() => {
      this.#itemsBeingWritten = this.#items.value;
    });
    journal.afterWrite.push(() => {
      this.#itemsOnDisk = this.#itemsBeingWritten;
      this.onMore();
    });
  }

  /** Stores items that do not count yet, and gives the number of their chunk. */
  store(items: Plain[]): number {
    const chunk = this.#chunks.add();
    this.#journal.put(`chunk ${chunk}`, JSON.stringify(items));
    return chunk;
  }

  /** Makes the items of these chunks count. */
  append(chunks: number[], itemCount: number): void {
    const entry = this.#entries.add();
    this.#journal.put(`entry ${entry}`, JSON.stringify(chunks));
    this.#items.add(itemCount);
  }

  get size(): number {
    return this.#itemsOnDisk - this.#itemsRead;
  }

  next(): Item | undefined {
    if (this.size === 0) return undefined;
    if (this.#unreadItems.length === 0) this.#readChunk();
    this.#itemsRead += 1;
    return fromPlain<Item>(this.#unreadItems.pop() ?? null);
  }

  release(): Promise<void> {
    return this.#journal.release();
  }

  #readChunk(): void {
    if (this.#unreadChunks.length === 0) {
      this.#unreadChunks = this.#readList<number>(`entry ${this.#entriesRead}`).reverse();
      this.#entriesRead += 1;
    }
    const chunk = this.#unreadChunks.pop();
    this.#unreadItems = this.#readList<Plain>(`chunk ${chunk}`).reverse();
  }

  #readList<T>(key: string): T[] {
    const text = this.#journal.get(key);
    if (text === undefined) throw new StoreError(`The job has lost the items of its ${key}`);
    return JSON.parse(text);
  }
}
