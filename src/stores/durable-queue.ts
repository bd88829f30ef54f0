import type { Request } from "#http";
import type { Queue } from "#queue/queue";

/** Keeps requests under numbers, somewhere that outlives the process. */
export interface Shelf {
  /** All that is on the shelf, in no particular order. */
  entries(): Iterable<{ id: number; request: Request }>;
  /** Takes the place of whatever had that number. It throws if the request cannot be stored. */
  put(id: number, request: Request): void;
  delete(id: number): void;
}

/**
 * A queue that forgets a request only once it is acknowledged. Until then a copy stays on the
 * shelf, where the next process finds it. The inner queue decides which request goes next.
 */
export class DurableQueue implements Queue {
  readonly #inner: Queue;
  readonly #shelf: Shelf;
  /** Where each request is on the shelf. One that is queued twice is there twice. */
  readonly #ids = new Map<Request, number[]>();
  #lastId = 0;

  /** Queues all that an earlier process left on the shelf, oldest first. */
  constructor(inner: Queue, shelf: Shelf) {
    this.#inner = inner;
    this.#shelf = shelf;
    const leftOver = [...shelf.entries()].sort((one, other) => one.id - other.id);
    for (const { id, request } of leftOver) this.#admit(id, request);
  }

  /** How many wait. Those under way are on the shelf too, but the Engine counts them itself. */
  get size(): number {
    return this.#inner.size;
  }

  enqueue(request: Request): void {
    const id = this.#lastId + 1;
    // The shelf comes first. If it refuses the request, nothing has changed.
    this.#shelf.put(id, request);
    this.#admit(id, request);
  }

  /** The request stays on the shelf, since we may die before its page is dealt with. */
  next(): Request | undefined {
    return this.#inner.next();
  }

  open(wake: () => void): void {
    this.#inner.open?.(wake);
  }

  /** It has left its slot, but its callback has yet to run. So it still stays on the shelf. */
  release(request: Request): void {
    this.#inner.release?.(request);
  }

  /** Forgets the request. A second call for it does nothing. */
  acknowledge(request: Request): void {
    const ids = this.#ids.get(request) ?? [];
    const id = ids.shift();
    if (id === undefined) return;
    if (ids.length === 0) this.#ids.delete(request);
    this.#shelf.delete(id);
    this.#inner.acknowledge?.(request);
  }

  /** Queues a request that is on the shelf under this number. */
  #admit(id: number, request: Request): void {
    this.#lastId = id;
    const ids = this.#ids.get(request);
    if (ids === undefined) this.#ids.set(request, [id]);
    else ids.push(id);
    this.#inner.enqueue(request);
  }
}
