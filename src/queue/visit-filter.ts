// A link is a duplicate if its URL has been asked for. That rule is too harsh for a redirect, since
// the spider did not choose its target: a login that leads back to the front page would never reach
// its callback. So a redirect is a duplicate only if the page already goes to the same callback.
import { randomBytes } from "node:crypto";
import type { Callback, Request } from "#http";
import { DuplicateFilter, fingerprint, type Seen } from "#queue/duplicate-filter";
import type { Spider } from "#spiders";
import { FunctionNames } from "#spiders/function-names";

/** A set of strings that can also forget one. A `Set` will do. */
export interface Marks extends Seen {
  delete(key: string): unknown;
}

/** The steps of `isDuplicate` for one request, for a seen set that must take them all at once. */
export interface Claim {
  /** A visit that met a redirect. It is forgotten first. */
  unfinished?: string;
  /** Each of these two keys is added in turn. One that was there makes a duplicate, unless allowed. */
  link?: string;
  mayRepeatLink: boolean;
  visit: string;
  mayRepeatVisit: boolean;
}

/** The duplicate filter, made safe for redirects. A visit is one page going to one callback. */
export class VisitFilter {
  readonly #spider: Spider;
  readonly #seen: Seen;
  readonly #links: DuplicateFilter;
  /**
   * Visits that met a redirect, and so gave their callback no page. They may be made again, as when
   * `/a` redirects to `/set-cookie`, and that back to `/a`.
   */
  readonly #unfinished: Marks;
  readonly #functionNames: FunctionNames;
  readonly #madeUpNames = new WeakMap<Callback, string>();

  constructor(spider: Spider, seen: Seen, unfinished: Marks = new Set<string>()) {
    this.#spider = spider;
    this.#seen = seen;
    this.#links = new DuplicateFilter(seen);
    this.#unfinished = unfinished;
    this.#functionNames = new FunctionNames(spider);
  }

  /** Whether the request should be dropped. If not, it is remembered. */
  isDuplicate(request: Request): boolean {
    // A start page with no callback of the user's is not marked as seen, so that a later link to it
    // can still reach its rule.
    if (request.dontFilter && !this.#spider.userCallbackFor(request)) return false;

    const source = request.redirects.at(-1);
    if (source !== undefined) this.#unfinished.add(this.#visitOf(source));
    const wasChosenBySpider = source === undefined || request.dontFilter;
    if (wasChosenBySpider && this.#links.isDuplicate(request)) return true;

    const visit = this.#visitOf(request);
    const isRepeat = this.#seen.has(visit) && !this.#unfinished.has(visit);
    this.#seen.add(visit);
    this.#unfinished.delete(visit);
    return isRepeat && !request.dontFilter && !answersASubmission(request);
  }

  /** Undefined if the request is no duplicate, and is not to be remembered either. */
  claimOf(request: Request): Claim | undefined {
    if (request.dontFilter && !this.#spider.userCallbackFor(request)) return undefined;
    const source = request.redirects.at(-1);
    return {
      unfinished: source && this.#visitOf(source),
      link: source && !request.dontFilter ? undefined : fingerprint(request),
      mayRepeatLink: request.dontFilter,
      visit: this.#visitOf(request),
      mayRepeatVisit: request.dontFilter || answersASubmission(request),
    };
  }

  #visitOf(request: Request): string {
    const callback = this.#spider.userCallbackFor(request);
    return `${fingerprint(request)} for callback ${this.#nameOf(callback)}`;
  }

  /**
   * The seen set holds only strings, and may outlive this process. A method has the same name in the
   * next one. Any other function gets a name that no process will give again.
   */
  #nameOf(callback: Callback | undefined): string {
    if (typeof callback !== "function") return "-";
    let name = this.#functionNames.nameOf(callback) ?? this.#madeUpNames.get(callback);
    if (name === undefined) {
      name = randomBytes(9).toString("base64");
      this.#madeUpNames.set(callback, name);
    }
    return name;
  }
}

/** A POST changes something, so the page that it leads to is news even if we have seen that URL. */
function answersASubmission({ redirects }: Request): boolean {
  return redirects.some(({ method }) => method !== "GET" && method !== "HEAD");
}
