// The helper functions are yours to design. lessons/07.md shows how to tell the forms apart.
// The Spider's fields are given, and so is its base class, which only adds `spider.args`.
// OneOrMany<string> is a string or an array of them.
import { Request } from "#http";
import type { Callback, CallbackResult, CbKwargs, HttpResponse, OneOrMany } from "#http";
import type { Given, Output } from "#http";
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

  /** An array with a Request for each of `startUrls`. A subclass may give a generator instead. */
  startRequests(): StartRequests {
    throw new Error("TODO: write startRequests");
  }

  /** The function that the spider's author wrote for the request's page. Undefined if none. */
  userCallbackFor(request: Request): Callback | undefined {
    throw new Error("TODO: write userCallbackFor");
  }

  /** The function to call with the request's page. Throws a TypeError if there is none. */
  callbackFor(request: Request): Callback {
    throw new Error("TODO: write callbackFor");
  }
}

// Output:          a Request or an item
// Given:           an Output, a list of them, null or undefined
// CallbackResult:  a Given, or a list, an async iterable or a promise of them

/**
 * Whatever a callback gave, as one stream of outputs.
 *
 * A list is an array, a Set or a generator. A string, a Buffer and a Map are not lists.
 *
 * It checks nothing: a value that is neither a Request nor an item is passed on too, so it is fine
 * to write `as Output` where the compiler cannot tell.
 */
export async function* iterateOutputs(result: CallbackResult): AsyncGenerator<Output, void> {
  throw new Error("TODO: write iterateOutputs");
}
