import type { Request } from "#http";

/**
 * Tells which request it is that leaves the queue. The object itself cannot be relied on, since a
 * queue on disk gives back a Request that it has rebuilt. So they are known by method and URL.
 */
export class QueuedIds {
  readonly #oldest = new Map<string, number>();
  /** Only the few that wait beside another with their key need these two. */
  readonly #younger = new Map<string, Set<number>>();
  readonly #idsOfYounger = new WeakMap<Request, number>();

  add(request: Request, id: number): void {
    const key = keyOf(request);
    if (!this.#oldest.has(key)) {
      this.#oldest.set(key, id);
      return;
    }
    const younger = this.#younger.get(key) ?? new Set();
    younger.add(id);
    this.#younger.set(key, younger);
    this.#idsOfYounger.set(request, id);
  }

  /** Gives the id under which the request was added, or undefined if it never was. */
  take(request: Request): number | undefined {
    const key = keyOf(request);
    const younger = this.#younger.get(key) ?? new Set();
    const own = this.#idsOfYounger.get(request);
    if (own !== undefined && younger.delete(own)) return own;

    const oldest = this.#oldest.get(key);
    const [heir] = younger;
    if (heir === undefined) {
      this.#oldest.delete(key);
      this.#younger.delete(key);
    } else {
      younger.delete(heir);
      this.#oldest.set(key, heir);
    }
    return oldest;
  }

  clear(): void {
    this.#oldest.clear();
    this.#younger.clear();
  }
}

function keyOf({ method, url }: Request): string {
  return method === "GET" ? url : `${method} ${url}`;
}
