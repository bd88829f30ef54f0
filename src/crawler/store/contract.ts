import type { Middleware } from "#download/chain";
import type { CookieJar } from "#download/cookies/jar";
import type { Engine, EngineParts } from "#engine/engine";
import type { Item, Request } from "#http";
import type { Seen } from "#queue/duplicate-filter";
import type { Hosts } from "#queue/hosts";
import type { Queue } from "#queue/queue";
import type { Marks } from "#queue/visit-filter";
import type { StreamMiddleware } from "#scrape/spider-middleware";
import type { StartRequests } from "#spiders";

/** Where a crawl keeps what it knows: in memory, or with the setting `job` or `redis` elsewhere. */
export interface CrawlStore {
  readonly queue: Queue;
  readonly seen: Seen;
  /** Where the duplicate filter notes the visits that met a redirect. */
  readonly unfinished: Marks;
  readonly hosts: Hosts;
  readonly jar: CookieJar;
  /** The cookies middleware. */
  readonly cookies: Middleware;
  /** These may hold a download or a callback back until the store is ready for it. */
  readonly downloadMiddlewares: Middleware[];
  readonly spiderMiddlewares: StreamMiddleware[];
  readonly isInMemory: boolean;
  /** True once it is too late for a reader of `items()` to join. */
  readonly hasBegun: boolean;
  /** True if other runs fetched pages, so that this run's stats tell only a part of the crawl. */
  readonly hasEarlierPages: boolean;

  createEngine(parts: EngineParts): Engine;
  /** Calls `next` when the store is open. A store with nothing to wait for calls it at once. */
  openThen(next: () => Promise<void>): Promise<void>;
  /** The start requests that this run should schedule. `read` gives copies of the spider's. */
  startRequests(read: () => StartRequests): StartRequests;
  /** Takes a request that the page gave, and sees that it is scheduled. */
  addRequest(page: Request, request: Request): void;
  /** Takes an item that has passed every pipeline, and sees that `items()` gives it. */
  addItem(page: Request, item: Item): void;
  /** We ended the page's callback before it had given all that it has. */
  noteCutShort(page: Request): void;
  /** The page's callback or errback has ended. */
  noteScraped(page: Request): void;
  /** Like `openThen`. The store closes once, however often it is asked. */
  closeThen(next: () => Promise<void> | undefined): Promise<void> | undefined;
  /** A reader of `items()` may read on after the close. This says that it has left. */
  releaseItems(): Promise<void>;
}
