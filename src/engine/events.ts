import { EventEmitter } from "node:events";
import type { HttpResponse, Item, Request } from "#http";
import { runGuarded } from "#loop";
import type { Host } from "#queue/hosts";
import type { Spider } from "#spiders";

export type CloseReason = "finished" | "stopped" | "pageLimit";
type RequestDropCause = "duplicate" | "offsite" | "depth" | "robots" | "notHttp" | "urlLength";
type ItemDropCause = "pipeline" | "stopped";
export type DropCause = RequestDropCause | ItemDropCause;
/** What holds downloads back: unread items, unfinished callbacks, or a `pageLimit` within reach. */
export type Pressure = "items" | "callbacks" | "pageLimit";
/** A host's least time between two downloads, and the time of its next one. It stays up to date. */
export type HostView = Pick<Host, "gap" | "readyAt">;

/** Each step of a crawl. Stats, logs and timelines listen, so the Engine need know none of them. */
export interface EventMap {
  /** A Crawler begins. This comes before the spider's `opened()`. */
  started: [spider: Spider, settings: Readonly<Record<string, unknown>>];
  /** A callback gave it. It is `scheduled` or `dropped` next, or later if a store holds it. */
  requested: [request: Request, parent: Request];
  /** `parent` is the request whose page gave this one. A retry is not scheduled anew. */
  scheduled: [request: Request, parent?: Request];
  /** With the cause "pipeline" or "stopped", it is one of the request's items that was dropped. */
  dropped: [request: Request, cause: DropCause, parent?: Request];
  slotTaken: [request: Request, slot: number];
  /** The request needs robots.txt first, and fetches it from `url` in its own slot. */
  robotsAsked: [request: Request, url: string];
  /** The rules are known. `crawlDelay` is in ms, and 0 if there is none. */
  robotsRead: [request: Request, crawlDelay: number];
  /** A request goes to the network, as the middlewares left it. It may be one for robots.txt. */
  sent: [request: Request, host: HostView];
  /** The reply to what was sent, whatever its status, before any middleware has seen it. */
  received: [request: Request, response: HttpResponse];
  /** The cache answers, so nothing is sent or received. The request may be one for robots.txt. */
  cacheHit: [request: Request];
  /** The try failed. Its slot will be freed with an Error, and a copy will take another later. */
  retried: [request: Request, reason: string];
  slotFreed: [request: Request, slot: number, outcome: HttpResponse | Request | Error];
  /** A page is about to reach its callback. */
  response: [request: Request, response: HttpResponse];
  item: [request: Request, item: Item];
  /** Every output of the request's callback or errback has been passed on. */
  scraped: [request: Request];
  /** No download starts for now. With no cause, they may start again. */
  backPressure: [cause: Pressure | undefined];
  /** The cause is a DownloadError's kind, such as "timeout" or "status 404", or else "spider". */
  failed: [request: Request | undefined, cause: string, error: Error];
  /** Something that is no failure, but that the user should know. */
  warning: [message: string];
  /** The close deferred fired. Only a stop leaves requests over. */
  closed: [reason: CloseReason, leftOver: number];
}

export class Events extends EventEmitter<EventMap> {
  /** Like `emit`, but a listener that throws cannot leave the Engine in the middle of a step. */
  report<Name extends keyof EventMap>(name: Name, ...details: EventMap[Name]): void {
    runGuarded(() => EventEmitter.prototype.emit.call(this, name, ...details));
  }
}
