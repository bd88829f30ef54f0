// The contract of a store: somewhere outside this process that keeps a crawl's queue and seen set.
import type { Middleware } from "#download/chain";
import type { CookieJar } from "#download/cookies/jar";
import type { Engine } from "#engine/engine";
import type { Events } from "#engine/events";
import type { Item, Request } from "#http";
import type { Reactor } from "#loop";
import type { Seen } from "#queue/duplicate-filter";
import type { Queue } from "#queue/queue";
import type { Marks } from "#queue/visit-filter";
import type { WatchedHosts } from "#queue/watched-hosts";
import type { Spider, StartRequests } from "#spiders";

/** The parts of the crawl that a store may use. */
export interface StoreParts {
  spider: Spider;
  reactor: Reactor;
  concurrency: number;
  engine: Engine;
  events: Events;
  hosts: WatchedHosts;
  jar: CookieJar;
  /** Resolves to true once every item so far has reached its reader or its file, or else false. */
  deliverItems(): Promise<boolean>;
  /** Stops the crawl, which then rejects with this error. */
  fail(error: Error): void;
}

/** It is opened before the spider's `opened()`. If that fails, nothing has run. */
export interface Store {
  /** A throw from it fails the crawl. A page that a stop cut short is never acknowledged. */
  readonly queue: Queue;
  readonly seen: Seen;
  /** Where the duplicate filter notes the visits that met a redirect. */
  readonly unfinished: Marks;
  /** The cookies middleware: the usual one, or the store's own. */
  readonly cookies: Middleware;
  readonly pages: PageKeeper;
  /** True if other runs fetched pages, so that this run's stats tell only a part of the crawl. */
  readonly hasEarlierPages: boolean;
  /** The start requests that this run should schedule. `read` gives copies of the spider's. */
  startRequests(read: () => StartRequests): StartRequests;
  /** Awaited once, after the Engine has closed and before the spider's `closed()`. */
  close(): Promise<void>;

  /** For a store that keeps the items. `items()` then gives these. */
  readonly items?: StoredItems;
  /** Takes the place of the Engine's `schedule`, if the store cannot tell a duplicate at once. */
  schedule?(request: Request, parent?: Request): void;
  /** Comes just after the throttle, and may hold a download back for longer. */
  readonly throttle?: Middleware;
  /** Only if other processes may be at work on the same crawl. */
  readonly sharing?: Sharing;
}

/** Hears what becomes of each page. `page` is the request that the queue gave out. */
export interface PageKeeper {
  /** It takes the place of `engine.schedule`, which the store calls when it is ready to. */
  addRequest(page: Request, request: Request): void;
  /** For a store that keeps the items. This one has passed every pipeline. */
  addItem?(page: Request, item: Item): void;
  /** A redirect's target or a retry is about to be queued in the request's place. */
  noteSuccessor?(request: Request, successor: Request): void;
  /** We ended the page's callback before it had given all that it has. */
  noteCutShort(page: Request): void;
  /** The callback or errback has ended. The Engine acknowledges the page a turn later. */
  noteScraped?(page: Request): void;
  /** A promise, if a callback should wait before it gives more. */
  catchUp(): Promise<void> | undefined;
}

export interface ItemSource {
  /** How many are ready to be read. */
  readonly size: number;
  next(): Item | undefined;
  /** The store calls it when more may be ready. */
  onMore: () => void;
}

export interface StoredItems extends ItemSource {
  /** How many came from earlier runs. They are read first. */
  readonly earlier: number;
  /** The items can still be read after `close`. Only this lets go of the store. */
  release(): Promise<void>;
}

/** What the command needs to know of a crawl that is shared. */
export interface Sharing {
  name: string;
  /** The same on every worker, and different once the crawl has been begun afresh. */
  id: string;
  /** True if it was over before this process joined. */
  wasFinished: boolean;
}

/** A store refuses to go on. The message says all that a user needs, so no stack is shown. */
export class StoreError extends Error {}
