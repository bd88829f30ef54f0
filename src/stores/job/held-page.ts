// What a page gives is held back until the page is acknowledged. Its requests meet the duplicate
// filter only then, so a page that never gets that far has marked nothing as seen.
import type { Engine } from "#engine/engine";
import type { Item, Request } from "#http";
import type { Reactor, Timer } from "#loop";
import { fingerprint } from "#queue/duplicate-filter";
import type { Counter } from "#stores/job/counter";
import type { ItemLog } from "#stores/job/item-log";
import type { Journal } from "#stores/job/journal";
import type { Tallies } from "#stores/job/tallies";
import type { Plain } from "#stores/plain-data";
import { toStorable } from "#stores/unstorable";

// A callback may give a million requests, or never end. Past either limit, its requests go early.
const MOST_HELD_REQUESTS = 10_000;
const LONGEST_HOLD = 10_000;
const ITEMS_PER_CHUNK = 100;

export interface PageParts {
  reactor: Reactor;
  engine: Engine;
  journal: Journal;
  tallies: Tallies;
  log: ItemLog;
  /** Gives each page whose requests go early a number, by which the tallies know it. */
  sources: Counter;
}

export class HeldPage {
  readonly #page: Request;
  readonly #parts: PageParts;
  #requests: Request[] = [];
  #timer: Timer | undefined;
  #items: Plain[] = [];
  readonly #chunks: number[] = [];
  #itemCount = 0;
  /** Its number in the tallies. Undefined until some of its requests go early, in any run. */
  #source: string | undefined;

  constructor(page: Request, parts: PageParts) {
    this.#page = page;
    this.#parts = parts;
    this.#source = parts.journal.get(this.#sourceKey);
  }

  addRequest(request: Request): void {
    this.#requests.push(request);
    this.#timer ??= this.#parts.reactor.callLater(LONGEST_HOLD, () => this.scheduleEarly());
    if (this.#requests.length >= MOST_HELD_REQUESTS) this.scheduleEarly();
  }

  /** Throws a StoreError if the item could not come back as it is. */
  addItem(item: Item): void {
    this.#items.push(toStorable(item, "item", this.#page.url));
    this.#itemCount += 1;
    if (this.#items.length >= ITEMS_PER_CHUNK) this.#storeItems();
  }

  /** If the page is fetched again, the seen set and the tallies keep these from coming twice. */
  scheduleEarly(): void {
    const { journal, tallies, engine, sources } = this.#parts;
    if (this.#source === undefined) {
      this.#source = String(sources.add());
      journal.put(this.#sourceKey, this.#source);
    }
    for (const request of this.#takeNewRequests()) {
      if (request.dontFilter) tallies.noteQueued(this.#source, request);
      engine.schedule(request, this.#page);
    }
  }

  /** Hands over all that is held. Call it in the step that acknowledges the page. */
  handOver(): void {
    const { journal, engine, log } = this.#parts;
    for (const request of this.#takeNewRequests()) engine.schedule(request, this.#page);
    if (this.#source !== undefined) journal.delete(this.#sourceKey);
    if (this.#items.length > 0) this.#storeItems();
    if (this.#itemCount > 0) log.append(this.#chunks, this.#itemCount);
  }

  /** The held requests, but for those that went early in an earlier run. */
  #takeNewRequests(): Request[] {
    const requests = this.#requests;
    this.#requests = [];
    this.#timer?.cancel();
    this.#timer = undefined;
    const source = this.#source;
    if (source === undefined) return requests;
    const { tallies } = this.#parts;
    // The seen set catches the other repeats.
    const isRepeat = (request: Request) => request.dontFilter && tallies.isRepeat(source, request);
    return requests.filter((request) => !isRepeat(request));
  }

  #storeItems(): void {
    this.#chunks.push(this.#parts.log.store(this.#items));
    this.#items = [];
  }

  /** A page's number on the shelf would not do: it changes with each retry. */
  get #sourceKey(): string {
    return `early ${fingerprint(this.#page)}`;
  }
}
