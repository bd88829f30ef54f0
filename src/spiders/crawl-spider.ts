import { Request } from "#http";
import type { Callback, CallbackResult, CbKwargs, HttpResponse, Meta, Output } from "#http";
import { iterateOutputs } from "#spiders/outputs";
import type { Rule } from "#spiders/rule";
import { Spider } from "#spiders/spider";

/** A Spider that follows links by its rules, so that its callbacks need only read pages. */
export class CrawlSpider extends Spider {
  /** In order: the first rule that matches a link takes it. */
  rules: Rule[] = [];

  /** Scrapes the start pages, which no link led to and so no rule covers. */
  parseStartUrl?(response: HttpResponse, cbKwargs?: CbKwargs): CallbackResult;

  /** Edits what was scraped from a start page, or from a page whose rule has a callback. */
  processResults?(response: HttpResponse, results: AsyncIterable<Output>): CallbackResult;

  /**
   * A request with no callback is for a start page, so it goes to `#onStartPage`. A plain Spider
   * would send it to `parse`, which here would skip the rules.
   */
  override callbackFor(request: Request): Callback {
    return request.callback ?? this.#onStartPage;
  }

  /** The callback that the user wrote. `callbackFor` may give our wrapper around it. */
  override userCallbackFor(request: Request): Callback | undefined {
    const isFromRule = request.callback === this._onLinkedPage;
    if (isFromRule) return this.#ruleOf(request.meta)?.options.callback;
    return request.callback ?? this.parseStartUrl;
  }

  #ruleOf(meta: Meta): Rule | undefined {
    const index = meta.rule;
    return index === undefined ? undefined : this.rules[index];
  }

  #onStartPage(response: HttpResponse): CallbackResult {
    // With no `parseStartUrl`, use an empty callback, so that `processResults` still runs.
    const scrapeNothing = (): Output[] => [];
    const follow = true;
    return this.#parseWithRules(response, this.parseStartUrl ?? scrapeNothing, follow);
  }

  /**
   * The callback of every request that a rule makes. `meta.rule` says which rule that was.
   *
   * This is `private`, not `#`, because lesson 23 saves requests to disk and finds their callbacks
   * again by name. A `#` method cannot be found that way. The underscore avoids a clash with a
   * subclass's methods.
   */
  private _onLinkedPage(response: HttpResponse): CallbackResult {
    const rule = this.#ruleOf(response.meta);
    if (rule === undefined) throw new TypeError(`${response.url} has lost its meta.rule`);
    return this.#parseWithRules(response, rule.options.callback, rule.options.follow);
  }

  /**
   * Gives the outputs of the callback, if there is one, and then the rules' requests, if `follow`.
   * If the callback throws, the requests are still given, and the throw comes after them.
   */
  async *#parseWithRules(
    response: HttpResponse,
    callback: Callback | undefined,
    follow: boolean,
  ): AsyncGenerator<Output> {
    try {
      if (callback) yield* this.#scrapeWith(callback, response);
    } catch (thrown) {
      if (follow) yield* this.#requestsToFollow(response);
      throw thrown;
    }
    if (follow) yield* this.#requestsToFollow(response);
  }

  /** The callback's outputs, by way of `processResults` if the spider has that. */
  #scrapeWith(callback: Callback, response: HttpResponse): AsyncIterable<Output> {
    const results = iterateOutputs(callback.call(this, response, response.request.cbKwargs));
    if (!this.processResults) return results;
    return iterateOutputs(this.processResults(response, results));
  }

  /** Offers an HTML page to each rule in turn. Once a rule takes a link, later rules skip it. */
  *#requestsToFollow(response: HttpResponse): Generator<Request> {
    if (!response.isHtml || response.meta.follow === false) return;
    const taken = new Set<string>();
    for (const [index, rule] of this.rules.entries()) {
      const { errback, cbKwargs, processLinks, processRequest } = rule.options;
      const found = rule.extractor.extractLinks(response);
      const untaken = found.filter((link) => !taken.has(link.url));
      for (const link of processLinks.call(this, untaken)) {
        taken.add(link.url);
        const meta = { rule: index, linkText: link.text };
        const callback = this._onLinkedPage;
        const request = new Request(link.url, { callback, errback, cbKwargs, meta });
        const processed = processRequest.call(this, request, response);
        if (processed) yield withRule(processed, index);
      }
    }
  }
}

/** Puts back a `meta.rule` that `processRequest` removed, since `_onLinkedPage` reads it. */
function withRule(processed: Request, index: number): Request {
  // `processed` is whatever the user's `processRequest` returned, so it may not really be a
  // Request. If it is not, pass it on unchanged for the Scraper to sort out.
  if (!(processed instanceof Request)) return processed;
  if (processed.meta.rule !== undefined) return processed;
  return processed.replace({ meta: { ...processed.meta, rule: index } });
}
