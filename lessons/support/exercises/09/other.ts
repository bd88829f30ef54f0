// Another shape: an array with a place for each slot, a list of jobs, and a flag for closing.
import type { Request } from "#http";
import { Deferred } from "#loop";

export class Slots {
  private readonly places: (Request | undefined)[];
  private running: { label: string }[] = [];
  private readonly ending = new Deferred();
  private isClosed = false;

  constructor(readonly size: number) {
    this.places = Array.from({ length: size }, () => undefined);
  }

  get free(): number {
    return this.places.filter((request) => request === undefined).length;
  }

  get downloads(): ReadonlyMap<number, Request> {
    const taken = new Map<number, Request>();
    for (const [slot, request] of this.places.entries()) {
      if (request !== undefined) taken.set(slot, request);
    }
    return taken;
  }

  take(request: Request): number {
    const slot = this.places.indexOf(undefined);
    if (slot === -1) throw new RangeError(`${request.url} has to wait for a slot`);
    this.places[slot] = request;
    return slot;
  }

  release(slot: number): void {
    this.places[slot] = undefined;
  }

  get jobs(): ReadonlySet<{ label: string }> {
    return new Set(this.running);
  }

  keepOpen(label: string): () => void {
    const mine = { label };
    this.running.push(mine);
    return () => {
      this.running = this.running.filter((job) => job !== mine);
    };
  }

  get isIdle(): boolean {
    return this.pending.length === 0;
  }

  get pending(): string[] {
    const words = this.places.flatMap((request) => (request ? [request.url] : []));
    return words.concat(this.running.map((job) => job.label));
  }

  get closed(): Deferred {
    return this.ending;
  }

  isOver(queue: { readonly size: number }): boolean {
    return queue.size + this.pending.length === 0;
  }

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.ending.callback();
  }
}
