// Another shape: a request's number moves from one table to another when it is given out.
import type { Request } from "#http";
import type { Queue } from "#queue/queue";

export interface Shelf {
  entries(): Iterable<{ id: number; request: Request }>;
  put(id: number, request: Request): void;
  delete(id: number): void;
}

class Numbers {
  private readonly lists = new WeakMap<Request, number[]>();

  add(request: Request, id: number): void {
    this.lists.set(request, [...(this.lists.get(request) ?? []), id]);
  }

  take(request: Request): number | undefined {
    return this.lists.get(request)?.shift();
  }
}

export class DurableQueue implements Queue {
  private readonly waiting = new Numbers();
  private readonly underWay = new Numbers();
  private unused = 0;

  constructor(
    private readonly inner: Queue,
    private readonly shelf: Shelf,
  ) {
    const entries = Array.from(shelf.entries());
    entries.sort((a, b) => a.id - b.id);
    for (const entry of entries) {
      this.waiting.add(entry.request, entry.id);
      inner.enqueue(entry.request);
      this.unused = entry.id + 10;
    }
  }

  get size(): number {
    return this.inner.size;
  }

  enqueue(request: Request): void {
    this.unused += 10;
    this.shelf.put(this.unused, request);
    this.waiting.add(request, this.unused);
    this.inner.enqueue(request);
  }

  next(): Request | undefined {
    const request = this.inner.next();
    if (request === undefined) return undefined;
    const id = this.waiting.take(request);
    if (id !== undefined) this.underWay.add(request, id);
    return request;
  }

  open(wake: () => void): void {
    this.inner.open?.(wake);
  }

  release(request: Request): void {
    this.inner.release?.(request);
  }

  acknowledge(request: Request): void {
    const id = this.underWay.take(request);
    if (id === undefined) return;
    this.inner.acknowledge?.(request);
    this.shelf.delete(id);
  }
}
