import { Request, toList } from "#http";
import type { Callback, CallbackResult, CbKwargs, HttpResponse, OneOrMany } from "#http";
import { WithArguments } from "#spiders/arguments";

export type StartRequests = Iterable<Request> | AsyncIterable<Request> | Promise<Iterable<Request>>;
export type EndReason = "finished" | "stopped" | "pageLimit" | "failed";

/** Says where a crawl starts and what each page means. It downloads nothing itself. */
export class Spider extends WithArguments {
  name: string = this.constructor.name;
  startUrls: OneOrMany<string> = [];
  /** The hosts that links may lead to, with their subdomains. Empty allows every host. */
  allowedDomains: OneOrMany<string> = [];
  /** The Crawler checks these, and its own settings win over them. */
  settings: Record<string, unknown> = {};

  /** Gets each response whose Request names no callback. */
  parse?(response: HttpResponse, cbKwargs?: CbKwargs): CallbackResult;

  /** Awaited before the first start request. A throw fails the crawl. */
  opened?(): unknown;

  /** Awaited after the last item, once, however the crawl ends. */
  closed?(reason: EndReason): unknown;

  /** An array is queued whole. A generator is read only as slots free up, so it may be endless. */
  startRequests(): StartRequests {
    const requests = toList(this.startUrls).map((url) => new Request(url, { dontFilter: true }));
    // This throws if `parse` is missing, which is better found now than after a download.
    for (const request of requests) this.callbackFor(request);
    return requests;
  }

  /** The function to call with the request's page. */
  callbackFor(request: Request): Callback {
    const callback = request.callback ?? this.parse;
    if (typeof callback === "function") return callback;
    const advice = `Give it one, or give ${this.name} a parse() method.`;
    throw new TypeError(`${request.url} has no callback function. ${advice}`);
  }

  /**
   * The callback that the user wrote, if any. It differs from `callbackFor` only in a CrawlSpider,
   * where that gives a wrapper.
   */
  userCallbackFor(request: Request): Callback | undefined {
    return request.callback ?? this.parse;
  }
}
