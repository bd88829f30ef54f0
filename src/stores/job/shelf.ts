import type { Request } from "#http";
import type { Shelf } from "#stores/durable-queue";
import type { Journal } from "#stores/job/journal";
import type { RequestTexts } from "#stores/request-text";

/** A stored copy of each request that is in memory: under way, or first in its host's line. */
export class JobShelf implements Shelf {
  readonly #journal: Journal;
  readonly #texts: RequestTexts;
  readonly #leftOver = new Map<number, string>();

  constructor(journal: Journal, texts: RequestTexts) {
    this.#journal = journal;
    this.#texts = texts;
  }

  /** Reads what earlier runs left. */
  async load(): Promise<void> {
    for await (const { name, value } of this.#journal.scan("shelf")) {
      this.#leftOver.set(Number(name), value);
    }
  }

  /** How many requests `entries` has yet to give. */
  get leftOver(): number {
    return this.#leftOver.size;
  }

  /** A DurableQueue asks once, before it changes anything. */
  *entries(): Generator<{ id: number; request: Request }> {
    for (const [id, text] of this.#leftOver) yield { id, request: this.#texts.read(text) };
    this.#leftOver.clear();
  }

  put(id: number, request: Request): void {
    this.#journal.put(`shelf ${id}`, this.#texts.write(request));
  }

  delete(id: number): void {
    this.#journal.delete(`shelf ${id}`);
  }
}
