import type { ItemStream } from "#crawler/item-stream";
import type { Stopping } from "#crawler/stopping";

interface Waiter {
  /** How many items the reader must be done with. */
  count: number;
  resolve(areRead: boolean): void;
}

/** Tells a store when the reader of `items()` is done with the items so far. */
export class Receipts {
  readonly #items: ItemStream;
  #doneWith = 0;
  /** Oldest first, which is the order in which a Set gives them. */
  readonly #waiters = new Set<Waiter>();
  #isGivenUp = false;

  constructor(items: ItemStream, stopping: Stopping) {
    this.#items = items;
    items.onReaderBack = () => this.#noteReaderBack();
    items.readerLeft.addCallback(() => this.#giveUp());
    stopping.graceEnded.addCallback(() => this.#giveUp());
  }

  /** True once the reader is done with every item written so far. False if it may never be. */
  async whenRead(): Promise<boolean> {
    const count = this.#items.itemsRead + this.#items.size;
    if (this.#doneWith === count) return true;
    if (this.#isGivenUp) return false;
    return new Promise((resolve) => this.#waiters.add({ count, resolve }));
  }

  /** A reader that comes back for more is done with all that it has read. */
  #noteReaderBack(): void {
    this.#doneWith = this.#items.itemsRead;
    for (const waiter of this.#waiters) {
      if (waiter.count > this.#doneWith) return;
      this.#waiters.delete(waiter);
      waiter.resolve(true);
    }
  }

  #giveUp(): void {
    this.#isGivenUp = true;
    for (const waiter of this.#waiters) waiter.resolve(false);
    this.#waiters.clear();
  }
}
