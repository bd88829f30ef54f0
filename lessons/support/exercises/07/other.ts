// Another shape: a loop for the start URLs, one branch for each form, and recursion.
import { types } from "node:util";
import { Request } from "#http";
import type { Callback, CallbackResult, CbKwargs, HttpResponse, OneOrMany, Output } from "#http";
import { WithArguments } from "#spiders/arguments";

export type StartRequests = Iterable<Request> | AsyncIterable<Request> | Promise<Iterable<Request>>;
export type EndReason = "finished" | "stopped" | "pageLimit" | "failed";

export class Spider extends WithArguments {
  name: string = this.constructor.name;
  startUrls: OneOrMany<string> = [];
  allowedDomains: OneOrMany<string> = [];
  settings: Record<string, unknown> = {};

  parse?(response: HttpResponse, cbKwargs?: CbKwargs): CallbackResult;
  opened?(): unknown;
  closed?(reason: EndReason): unknown;

  startRequests(): StartRequests {
    const urls = typeof this.startUrls === "string" ? [this.startUrls] : this.startUrls;
    const requests: Request[] = [];
    for (const url of urls) {
      const request = new Request(url, { dontFilter: true });
      this.callbackFor(request);
      requests.push(request);
    }
    return requests;
  }

  userCallbackFor(request: Request): Callback | undefined {
    return request.callback ? request.callback : this.parse;
  }

  callbackFor(request: Request): Callback {
    const callback = this.userCallbackFor(request);
    if (callback === undefined) throw new TypeError(`${this.name} cannot parse ${request.url}`);
    return callback;
  }
}

export async function* iterateOutputs(result: CallbackResult): AsyncGenerator<Output, void> {
  yield* flatten(result);
}

async function* flatten(given: unknown): AsyncGenerator<Output, void> {
  const value = await given;
  if (value === undefined || value === null) return;
  if (isAsyncIterable(value)) {
    for await (const member of value) yield* flatten(member);
  } else if (Array.isArray(value) || types.isSet(value) || types.isGeneratorObject(value)) {
    for (const member of value) yield* flatten(member);
  } else {
    yield value as Output;
  }
}

function isAsyncIterable(value: {}): value is AsyncIterable<unknown> {
  return typeof value === "object" && Symbol.asyncIterator in value;
}
