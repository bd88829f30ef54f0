import type { Item } from "#http";
import { Deferred } from "#loop";
import { Scheduler } from "#queue/scheduler";
import type { ItemSource } from "#stores/store";

/** After a stop, callbacks may get this many more items ahead, to hand over what they have. */
const EXTRA_ROOM_AT_STOP = 500;

/** Carries items from the callbacks to the reader of `items()`, and holds up whichever is ahead. */
export class ItemStream {
  /** With no reader, as under `crawl()` alone, no item is kept and nobody waits. */
  hasReader = false;
  itemsRead = 0;
  /** Fires when the reader has left its loop, at the end or before. */
  readonly readerLeft = new Deferred();
  /** Called each time that the reader asks for an item. */
  onReaderBack = (): void => {};
  readonly #written = new Scheduler<Item>();
  /** The items that were written, unless `readFrom` has named others. */
  #unread: Scheduler<Item> | ItemSource = this.#written;
  /** For each callback that waits at its `yield`, the function that lets it go on. */
  readonly #waitingWriters = new Scheduler<() => void>();
  #wakeReader = (): void => {};
  readonly #capacity: number;
  #extraRoom = 0;
  #hasEnded = false;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** How many items wait to be read. */
  get size(): number {
    return this.#unread.size;
  }

  get isFull(): boolean {
    return this.#unread.size >= this.#capacity + this.#extraRoom;
  }

  /** Whether the crawl can do nothing more until the reader goes on. */
  get waitsForReader(): boolean {
    return this.isFull || this.#hasEnded;
  }

  /** A pipeline that holds the item, and so its callback, for as long as the reader is behind. */
  readonly waitForRoom = (item: Item): Item | Promise<Item> => {
    if (!this.isFull) return item;
    return new Promise((resolve) => this.#waitingWriters.enqueue(() => resolve(item)));
  };

  write(item: Item): void {
    if (!this.hasReader) return;
    this.#written.enqueue(item);
    this.#wakeReader();
  }

  /** For a store that keeps the items itself. It then writes none here. */
  readFrom(source: ItemSource): void {
    this.#unread = source;
    source.onMore = () => this.#wakeReader();
    this.#wakeReader();
  }

  makeRoomForStop(): void {
    this.#extraRoom = EXTRA_ROOM_AT_STOP;
    this.#resumeWriters();
  }

  /** The reader still gets the items that are unread. */
  end(): void {
    this.#hasEnded = true;
    this.#wakeReader();
  }

  /** The next item, once there is one. Undefined when the stream has ended and all are read. */
  async read(): Promise<Item | undefined> {
    this.onReaderBack();
    while (this.#unread.size === 0 && !this.#hasEnded) {
      await new Promise<void>((resolve) => {
        this.#wakeReader = resolve;
      });
    }
    const item = this.#unread.next();
    if (item !== undefined) this.itemsRead += 1;
    this.#resumeWriters();
    return item;
  }

  /** Resumes them all. If only one went on and its item was dropped, the rest would be stuck. */
  #resumeWriters(): void {
    if (this.isFull) return;
    while (this.#waitingWriters.size > 0) {
      const resume = this.#waitingWriters.next();
      resume?.();
    }
  }
}
