// The contract of a store: somewhere outside this process that keeps a crawl's queue and seen set.
import type { CookieJar } from "#download/cookies/jar";
import type { Engine } from "#engine/engine";
import type { Events } from "#engine/events";
import type { Reactor } from "#loop";
import type { Seen } from "#queue/duplicate-filter";
import type { Hosts } from "#queue/hosts";
import type { Queue } from "#queue/queue";
import type { Marks } from "#queue/visit-filter";
import type { Spider, StartRequests } from "#spiders";

/** The parts of the crawl that a store may use. */
export interface StoreParts {
  spider: Spider;
  reactor: Reactor;
  concurrency: number;
  engine: Engine;
  events: Events;
  hosts: Hosts;
  jar: CookieJar;
  /** Stops the crawl, which then rejects with this error. */
  fail(error: Error): void;
}

/** Awaited before the spider's `opened()`. If it rejects, so does the crawl, and nothing has run. */
export type OpenStore = (address: string, parts: StoreParts) => Promise<Store>;

export interface Store {
  /** A throw from it fails the crawl. A page that a stop cut short is never acknowledged. */
  readonly queue: Queue;
  readonly seen: Seen;
  /** Where the duplicate filter notes the visits that met a redirect. By default, in memory. */
  readonly unfinished?: Marks;
  /** The start requests that this run should schedule. `read` gives all of the spider's. */
  startRequests?(read: () => StartRequests): StartRequests;
  /** Awaited once, after the Engine has closed and before the spider's `closed()`. */
  close(): Promise<void>;
}

/** A store refuses to go on. The message says all that a user needs, so no stack is shown. */
export class StoreError extends Error {}
