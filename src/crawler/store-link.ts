// The Engine is built with the Crawler, but a store is loaded and opened only when the crawl
// begins. This stands in for the store until then, and passes every call on to it afterwards.
import { guardQueue } from "#crawler/guarded-queue";
import type { ItemStream } from "#crawler/item-stream";
import type { FullSettings } from "#crawler/settings";
import type { Stopping } from "#crawler/stopping";
import type { Middleware } from "#download/chain";
import type { CookieJar } from "#download/cookies/jar";
import { cookies } from "#download/middleware/cookies";
import { Request } from "#http";
import { toError } from "#loop";
import type { Seen } from "#queue/duplicate-filter";
import type { Queue } from "#queue/queue";
import type { Marks } from "#queue/visit-filter";
import type { StreamMiddleware } from "#scrape/spider-middleware";
import type { StartRequests } from "#spiders";
import { StoreError, type OpenStore, type PageKeeper, type Store } from "#stores/store";
import type { Sharing, StoredItems, StoreParts } from "#stores/store";

/** For each setting that names a store, how to load it. A crawl without one loads none of them. */
const LOADERS: Record<"job" | "redis", () => Promise<OpenStore>> = {
  job: async () => (await import("#stores/job/job")).openJob,
  redis: async () => (await import("#stores/redis/load")).loadRedisStore(),
};

/** A link to the store that the settings name. Undefined if the crawl lives in memory. */
export function linkStore(
  { job, redis }: FullSettings,
  stopping: Stopping,
  fail: (error: Error) => void,
): StoreLink | undefined {
  if (job !== undefined) return new StoreLink(LOADERS.job, job, stopping, fail);
  if (redis !== undefined) return new StoreLink(LOADERS.redis, redis, stopping, fail);
  return undefined;
}

export class StoreLink {
  readonly queue: Queue;
  readonly seen: Seen = {
    has: (key) => this.#opened.seen.has(key),
    add: (key) => this.#opened.seen.add(key),
  };
  readonly unfinished: Marks = {
    has: (key) => this.#marks.has(key),
    add: (key) => this.#marks.add(key),
    delete: (key) => this.#marks.delete(key),
  };
  /** The command sets this. It resolves to whether every item so far is safely in its outputs. */
  flushOutputs = async (): Promise<boolean> => true;
  /** Makes the cookies middleware: the store's own, if it proves to have one. */
  readonly cookies = (jar: CookieJar): Middleware => {
    const usual = cookies(jar);
    return (request, next) => (this.#opened.cookies ?? usual)(request, next);
  };
  readonly throttle: Middleware = (request, next) => {
    return this.#opened.throttle?.(request, next) ?? next(request);
  };
  readonly #load: () => Promise<OpenStore>;
  readonly #address: string;
  readonly #fail: (error: Error) => void;
  readonly #stopping: Stopping;
  #parts: StoreParts | undefined;
  #store: Store | undefined;
  #marks: Marks = new Set<string>();
  #opening: Promise<void> | undefined;
  #closing: Promise<void> | undefined;

  constructor(
    load: () => Promise<OpenStore>,
    address: string,
    stopping: Stopping,
    fail: (error: Error) => void,
  ) {
    this.#load = load;
    this.#address = address;
    this.#fail = fail;
    this.#stopping = stopping;
    this.queue = guardQueue(this.#forwardQueue(), fail, () => this.#isTooLate);
  }

  /** The wiring calls this, once it has built all the parts. */
  connect(parts: Omit<StoreParts, "deliverItems">, items: ItemStream): void {
    const { receipts, readerLeft } = items;
    readerLeft.addCallback(() => receipts.giveUp());
    this.#stopping.graceEnded.addCallback(() => receipts.giveUp());
    const deliverItems = async (): Promise<boolean> => {
      const areRead = await receipts.whenRead();
      return areRead && this.flushOutputs();
    };
    this.#parts = { ...parts, deliverItems };
  }

  /** Opens the store once, however often it is asked. */
  open(): Promise<void> {
    this.#opening ??= this.#open();
    return this.#opening;
  }

  get hasEarlierPages(): boolean {
    return this.#store?.hasEarlierPages ?? false;
  }

  get pages(): PageKeeper | undefined {
    return this.#store?.pages;
  }

  get items(): StoredItems | undefined {
    return this.#store?.items;
  }

  get sharing(): Sharing | undefined {
    return this.#store?.sharing;
  }

  /** Gives the request to the store if that does its own scheduling, and says whether it did. */
  trySchedule(request: Request, parent?: Request): boolean {
    this.#store?.schedule?.(request, parent);
    return this.#store?.schedule !== undefined;
  }

  async #open(): Promise<void> {
    if (this.#parts === undefined) throw new Error("The store is not connected to a crawl");
    const openStore = await this.#load();
    this.#store = await openStore(this.#address, this.#parts);
    this.#marks = this.#store.unfinished ?? this.#marks;
  }

  startRequests(read: () => StartRequests): StartRequests {
    return this.#opened.startRequests?.(read) ?? read();
  }

  noteScraped(page: Request): void {
    if (!this.#isTooLate) this.pages?.noteScraped?.(page);
  }

  /** Closes the store once, however often it is asked. If that fails, so does the crawl. */
  close(): Promise<void> {
    this.#closing ??= this.#opened.close().catch((thrown) => this.#fail(toError(thrown)));
    return this.#closing;
  }

  /** After the cut-off, a callback may end without having given all that it has. */
  get #isTooLate(): boolean {
    return this.#stopping.graceEnded.called || this.#closing !== undefined;
  }

  get #opened(): Store {
    if (this.#store !== undefined) return this.#store;
    throw new StoreError("The store is not open yet. Give the request from startRequests().");
  }

  #forwardQueue(): Queue {
    const size = (): number => this.#store?.queue.size ?? 0;
    return {
      get size() {
        return size();
      },
      enqueue: (request) => this.#opened.queue.enqueue(request),
      next: () => this.#opened.queue.next(),
      open: (wake) => this.#opened.queue.open?.(wake),
      release: (request) => this.#opened.queue.release?.(request),
      acknowledge: (request) => this.#opened.queue.acknowledge?.(request),
    };
  }
}

/** The outermost middleware. It tells the store which request a redirect's target replaces. */
export function noteRedirects(store: StoreLink): Middleware {
  return async (request, next) => {
    const result = await next(request);
    if (result instanceof Request) store.pages?.noteSuccessor(request, result);
    return result;
  };
}

/** A spider middleware that holds a callback up while it gives more than the store can take. */
export function waitForStore(store: StoreLink): StreamMiddleware {
  return async function* (_response, outputs) {
    for await (const output of outputs) {
      yield output;
      const catchingUp = store.pages?.catchUp();
      if (catchingUp) await catchingUp;
    }
  };
}
