interface Waiter {
  /** How many items the reader must be done with. */
  count: number;
  resolve(areRead: boolean): void;
}

/** Tells a store when the reader of `items()` is done with the items so far. */
export class Receipts {
  #written = 0;
  #doneWith = 0;
  /** Oldest first, which is the order in which a Set gives them. */
  readonly #waiters = new Set<Waiter>();
  #isGivenUp = false;

  noteWritten(): void {
    this.#written += 1;
  }

  /** The reader has come back for more, so it is done with all but the `unread` ones. */
  noteReaderBack(unread: number): void {
    this.#doneWith = this.#written - unread;
    for (const waiter of this.#waiters) {
      if (waiter.count > this.#doneWith) return;
      this.#waiters.delete(waiter);
      waiter.resolve(true);
    }
  }

  /** The reader has left, or has had its time after a stop. */
  giveUp(): void {
    this.#isGivenUp = true;
    for (const waiter of this.#waiters) waiter.resolve(false);
    this.#waiters.clear();
  }

  /** True once the reader is done with every item written so far. False if it may never be. */
  async whenRead(): Promise<boolean> {
    const count = this.#written;
    if (this.#doneWith === count) return true;
    if (this.#isGivenUp) return false;
    return new Promise((resolve) => this.#waiters.add({ count, resolve }));
  }
}
