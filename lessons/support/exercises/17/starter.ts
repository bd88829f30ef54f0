// The private state and the helper methods are yours to design. These are there to help:
// - rule.extractor.extractLinks(response) gives a rule's Links, each with a `url` and a `text`.
// - rule.options has follow, cbKwargs, processLinks and processRequest, which are always there,
//   and callback and errback, which may be undefined.
// - iterateOutputs(result) turns whatever a callback gave into an async generator of outputs.
// - response.isHtml says whether it is a web page, and response.meta is its request's meta.
// - response.request.cbKwargs is the second argument for a callback.
// - response.meta.rule is a number or undefined. Compare it with undefined, since 0 is an index.
// Give your async generator the return type AsyncGenerator<Output>, so that a type error points
// at the line with the mistake.
import { Request } from "#http";
import type { Callback, CallbackResult, CbKwargs, HttpResponse, Output } from "#http";
import { iterateOutputs } from "#spiders/outputs";
import type { Rule } from "#spiders/rule";
import { Spider } from "#spiders/spider";

/** A Spider that follows links by its rules, so that its callbacks need only read pages. */
export class CrawlSpider extends Spider {
  /** A subclass sets these, after this class's constructor has run. */
  rules: Rule[] = [];

  /** A subclass may define this, to scrape the start pages. */
  parseStartUrl?(response: HttpResponse, cbKwargs?: CbKwargs): CallbackResult;

  /** A subclass may define this, to edit what `parseStartUrl` or a rule's callback gave. */
  processResults?(response: HttpResponse, results: AsyncIterable<Output>): CallbackResult;

  /**
   * The function for the request's page. The Scraper calls it with the spider as `this`, and with
   * the response. A request that names a callback gets that one. Any other is for a start page.
   */
  override callbackFor(request: Request): Callback {
    throw new Error("TODO: write callbackFor");
  }

  /** The function that the spider's author wrote for the request's page, if there is one. */
  override userCallbackFor(request: Request): Callback | undefined {
    // Only a harder rule needs more than this. Until you reach it, leave this as it is.
    return super.userCallbackFor(request);
  }
}
