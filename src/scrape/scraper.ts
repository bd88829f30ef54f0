import { describe, HttpResponse, Request } from "#http";
import type { CallbackResult, DownloadError, Item } from "#http";
import { toError } from "#loop";
import { isItem, type Pipeline } from "#scrape/pipeline";
import { passThrough, type Outputs, type StreamMiddleware } from "#scrape/spider-middleware";
import { iterateOutputs, type Spider } from "#spiders";

export interface ScraperParts {
  spider: Spider;
  /** The spider middleware for a callback's outputs and for an errback's, outermost first. */
  callbackMiddlewares: StreamMiddleware[];
  errbackMiddlewares: StreamMiddleware[];
  pipelines: Pipeline[];
  /** The three places where an output can end. `request` is the one whose page gave it. */
  onRequest(request: Request, child: Request): void;
  onItem(request: Request, item: Item): void;
  onError(request: Request, error: Error): void;
}

/** Runs the spider's code on what was downloaded, and sends each output where it belongs. */
export class Scraper {
  constructor(readonly parts: ScraperParts) {}

  /** Sends each output on in turn, and then releases the page. A throw goes to `onError`. */
  async scrape(request: Request, outcome: HttpResponse | DownloadError): Promise<void> {
    try {
      for await (const output of this.#outputsFor(request, outcome)) {
        if (output instanceof Request) this.parts.onRequest(request, output);
        else await this.#process(request, output);
      }
    } catch (thrown) {
      this.parts.onError(request, toError(thrown));
    }
    if (outcome instanceof HttpResponse) outcome.release();
  }

  /** Passes an item through the pipelines to `onItem`. A throw costs only this one item. */
  async #process(request: Request, output: unknown): Promise<void> {
    try {
      if (!isItem(output)) {
        throw new TypeError(`${request.url} gave ${describe(output)}, not a Request or an item`);
      }
      let item = output;
      for (const pipeline of this.parts.pipelines) {
        item = await pipeline(item);
        if (!isItem(item)) {
          throw new TypeError(
            `A pipeline gave ${describe(item)}. Return the item, or throw DropItem.`,
          );
        }
      }
      this.parts.onItem(request, item);
    } catch (thrown) {
      this.parts.onError(request, toError(thrown));
    }
  }

  /** What the callback gives for a page, or the errback for a failure, after the middleware. */
  #outputsFor(request: Request, outcome: HttpResponse | DownloadError): Outputs {
    const { spider, callbackMiddlewares, errbackMiddlewares } = this.parts;
    if (outcome instanceof HttpResponse) {
      const callback = spider.callbackFor(request);
      const outputs = outputsOf(() => callback.call(spider, outcome, request.cbKwargs));
      return passThrough(callbackMiddlewares, outcome, outputs);
    }
    const outputs = outputsOf(() => request.errback?.call(spider, outcome));
    // Middlewares need a response. If the server sent none, they get an empty one with the request.
    const response = outcome.response ?? new HttpResponse(request);
    return passThrough(errbackMiddlewares, response, outputs);
  }
}

/** Calls the spider when the stream is first read, so that a middleware can catch its throw. */
function outputsOf(callSpider: () => CallbackResult): Outputs {
  let outputs: ReturnType<typeof iterateOutputs> | undefined;
  return {
    [Symbol.asyncIterator]() {
      outputs ??= iterateOutputs(callSpider());
      return outputs;
    },
  };
}
