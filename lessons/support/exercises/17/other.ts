// Another shape: each rule has a callback of its own, and a page's requests are made as one list.
import { Request } from "#http";
import type { Callback, CallbackResult, CbKwargs, HttpResponse, Output } from "#http";
import { iterateOutputs } from "#spiders/outputs";
import type { Rule } from "#spiders/rule";
import { Spider } from "#spiders/spider";

export class CrawlSpider extends Spider {
  rules: Rule[] = [];
  private ruleOfCallback = new WeakMap<Callback, Rule>();

  parseStartUrl?(response: HttpResponse, cbKwargs?: CbKwargs): CallbackResult;
  processResults?(response: HttpResponse, results: AsyncIterable<Output>): CallbackResult;

  override callbackFor(request: Request): Callback {
    if (request.callback) return request.callback;
    return (response) => this.visit(response, this.parseStartUrl ?? (() => []), true);
  }

  override userCallbackFor({ callback }: Request): Callback | undefined {
    if (!callback) return this.parseStartUrl;
    const rule = this.ruleOfCallback.get(callback);
    return rule ? rule.options.callback : callback;
  }

  private async *visit(
    response: HttpResponse,
    scrape: Callback | undefined,
    follow: boolean,
  ): AsyncGenerator<Output> {
    const failures: unknown[] = [];
    try {
      let result = scrape?.call(this, response, response.request.cbKwargs);
      if (scrape && this.processResults) {
        result = this.processResults(response, iterateOutputs(result));
      }
      yield* iterateOutputs(result);
    } catch (thrown) {
      failures.push(thrown);
    }
    if (follow && response.isHtml && response.meta.follow !== false) yield* this.links(response);
    if (failures.length > 0) throw failures[0];
  }

  private links(response: HttpResponse): Request[] {
    const claimed = new Set<string>();
    return this.rules.flatMap((rule, index) => {
      const { errback, cbKwargs, follow, processLinks, processRequest } = rule.options;
      const callback: Callback = (page) => this.visit(page, rule.options.callback, follow);
      this.ruleOfCallback.set(callback, rule);
      const free = rule.extractor.extractLinks(response).filter(({ url }) => !claimed.has(url));
      return [...processLinks.call(this, free)].flatMap(({ url, text }) => {
        claimed.add(url);
        const options = { callback, errback, cbKwargs, meta: { rule: index, linkText: text } };
        const sent = processRequest.call(this, new Request(url, options), response);
        return sent ? [sent.replace({ meta: { rule: index, ...sent.meta } })] : [];
      });
    });
  }
}
