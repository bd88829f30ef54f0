// The bookkeeping of a Request: its options, their checks, and the fields that only the crawler
// reads. `R` stands for Request, which this file may not import, because messages.ts imports it.
import type { HeadersInit } from "node-fetch";
import { hasShorthand, headersForCopy, writeOut, type BodyOptions } from "#http/body-options";
import { describe, refuseUnknown } from "#http/options";
import { isSameHost, readCookies, readStatuses } from "#http/rare-options";
import type { CookieOption, Cookies } from "#http/rare-options";
import type { CbKwargs, Meta } from "#http/types";

export type WithCallbacks = { callback?: unknown; errback?: unknown };

interface CrawlOptions<R> extends Partial<Omit<CrawlFields<R>, "cookies">> {
  /** Names and values to put in the jar for the URL's host, when the request is first sent. */
  readonly cookies?: CookieOption;
}

export interface OptionsFor<R extends WithCallbacks> extends CrawlOptions<R>, BodyOptions {
  callback?: R["callback"];
  errback?: R["errback"];
  readonly cbKwargs?: CbKwargs;
  readonly meta?: Meta;
}

/** A callback alone is short for `{ callback }`. */
export type OptionsOrCallback<R extends WithCallbacks> = OptionsFor<R> | NonNullable<R["callback"]>;

const OPTION_NAMES = [
  "callback",
  "errback",
  "cbKwargs",
  "method",
  "headers",
  "body",
  "json",
  "form",
  "cookies",
  "meta",
  "dontFilter",
  "priority",
  "allowStatus",
  "referer",
  "referrerPolicy",
  "redirects",
  "retries",
  "notBefore",
  "url",
];
/** Marks the options that `withChanges` has made. Their names need no check, and a crawl has many. */
const OF_A_COPY = Symbol("options of a copy");
const NO_REDIRECTS: readonly never[] = [];

/** The fields of a Request that steer it through the crawl, and that say how it came about. */
export class CrawlFields<R> {
  /** Skips the duplicate filter and `allowedDomains`. */
  dontFilter: boolean;
  /** A higher one goes first among the requests for its host. */
  priority: number;

  // With `declare`, these two take up memory only in the few requests that are given them.
  /** They go into the jar for this host when the request is first sent. */
  declare readonly cookies?: Cookies;
  /** Statuses that go to the callback as they are, with no error, retry or redirect. */
  declare readonly allowStatus?: readonly number[];

  // The crawler fills in the next five.
  /** The URL of the page whose callback gave it. */
  referer?: string;
  /** How much of that URL the page allows us to pass on, if it said. */
  readonly referrerPolicy?: string;
  /** The requests whose redirects led here, oldest first. */
  readonly redirects: readonly R[];
  /** How many tries have failed so far. */
  readonly retries: number;
  /** The time on the Reactor's clock until which a retry waits. */
  readonly notBefore: number;

  constructor(options: CrawlOptions<R>) {
    this.dontFilter = options.dontFilter ?? false;
    this.priority = options.priority ?? 0;
    this.referer = options.referer;
    this.referrerPolicy = options.referrerPolicy;
    this.redirects = options.redirects ?? NO_REDIRECTS;
    this.retries = options.retries ?? 0;
    this.notBefore = options.notBefore ?? 0;
    if (options.cookies !== undefined) this.cookies = readCookies(options.cookies);
    if (options.allowStatus !== undefined) this.allowStatus = readStatuses(options.allowStatus);
  }
}

/** Writes out the shorthands: a callback alone, `json` and `form`. */
export function toOptions<R extends WithCallbacks>(given: OptionsOrCallback<R>): OptionsFor<R> {
  if (isCallback(given)) return { callback: given };
  return hasShorthand(given) ? writeOut(given) : given;
}

function isCallback<R extends WithCallbacks>(
  given: OptionsOrCallback<R>,
): given is NonNullable<R["callback"]> {
  return typeof given === "function";
}

/**
 * The options for a copy of `request`. A change to GET leaves the body behind, and a change of host
 * the cookies. The headers come separately, since reading `request.headers` would create them.
 */
export function withChanges<R extends WithCallbacks>(
  request: Omit<OptionsFor<R>, "headers"> & { url: string },
  headers: HeadersInit | undefined,
  changes: OptionsFor<R> & { url?: string },
): OptionsFor<R> & { [OF_A_COPY]: true } {
  const losesBody = changes.method?.toUpperCase() === "GET" || hasShorthand(changes);
  const keptBody = losesBody ? undefined : request.body;
  const hasBody = request.body !== undefined;
  // GET is the default, so most copies are spared putting their method in upper case again.
  const keptMethod = request.method === "GET" ? undefined : request.method;
  return {
    method: changes.method ?? keptMethod,
    headers: hasBody ? headersForCopy(headers, changes) : (changes.headers ?? headers),
    body: changes.body ?? keptBody,
    json: changes.json,
    form: changes.form,
    cookies: changes.cookies ?? cookiesToKeep(request, changes.url),
    allowStatus: changes.allowStatus ?? request.allowStatus,
    callback: changes.callback ?? request.callback,
    errback: changes.errback ?? request.errback,
    cbKwargs: changes.cbKwargs ?? request.cbKwargs,
    meta: changes.meta ?? request.meta,
    dontFilter: changes.dontFilter ?? request.dontFilter,
    priority: changes.priority ?? request.priority,
    referer: changes.referer ?? request.referer,
    referrerPolicy: changes.referrerPolicy ?? request.referrerPolicy,
    redirects: changes.redirects ?? request.redirects,
    retries: changes.retries ?? request.retries,
    notBefore: changes.notBefore ?? request.notBefore,
    [OF_A_COPY]: true,
  };
}

function cookiesToKeep(
  { cookies, url }: { cookies?: CookieOption; url: string },
  newUrl: string | undefined,
): CookieOption | undefined {
  if (cookies === undefined || newUrl === undefined) return cookies;
  return isSameHost(url, newUrl) ? cookies : undefined;
}

/** Throws on an option that a Request does not have, such as Scrapy's `dont_filter`. */
export function checkOptionNames(options: object): void {
  if (Object.hasOwn(options, OF_A_COPY)) return;
  refuseUnknown("Request option", options, OPTION_NAMES);
}

/** Throws if a finished Request holds a value that cannot work, such as a body with a GET. */
export function checkFields<R extends WithCallbacks>(request: OptionsFor<R>): void {
  const { method, body, priority, callback, errback } = request;
  // `byteLength` itself refuses a body that is neither text nor bytes.
  const hasBody = body !== undefined && body !== null && Buffer.byteLength(body) > 0;
  if (hasBody && method === "GET") throw new TypeError(`A body needs method: "POST"`);
  if (!Number.isFinite(priority)) {
    throw new TypeError(`A priority must be a number, not ${describe(priority)}`);
  }
  if (typeof callback === "string" || typeof errback === "string") {
    throw new TypeError("Give the callback or errback itself, not its name");
  }
}
