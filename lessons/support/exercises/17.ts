import type { Exercise } from "./exercise.ts";

export default {
  title: "CrawlSpider",
  file: "src/spiders/crawl-spider.ts",
  cut: ["#onLinkedPage", "#parseWithRules", "#requestsToFollow"],
  hints: [
    "Every Request that a rule makes has the same callback, `this.#onLinkedPage`. Its `meta.rule` is how that" +
      " method finds the rule again.",
    "`#parseWithRules` does two things in turn: scrape, inside a `try`, and then follow. `#requestsToFollow` " +
      "keeps one Set of the URLs taken on this page, across all the rules. Call each hook with `.call(this, " +
      "…)`.",
    `#onLinkedPage: return #parseWithRules, with the options of the rule at response.meta.rule
#parseWithRules: try: iterateOutputs of what the callback gives, if there is one
                      with a callback and processResults, iterateOutputs of what that gives instead
                      yield* them
                 on a throw, yield toError of it
                 if follow, and meta.follow is not false, yield* #requestsToFollow
#requestsToFollow: for an HTML page, for each rule and its index:
                     extract its links, leave out the taken ones, and run processLinks
                     for each link: mark it taken, make the Request, and run processRequest
                                    if that gives a Request, see that it has a meta.rule, and yield it`,
  ],
  wrongAnswers: [
    {
      mistake: "every matching rule runs",
      edit: ["taken.add(url);", ""],
      rule: "the first rule that matches",
    },
    {
      mistake: "the callback loses its this",
      edit: ["callback?.call(this, ", "callback?.("],
      rule: "gets the spider as `this`",
    },
    {
      mistake: "every page is followed",
      edit: ["if (follow && ", "if ("],
      rule: "only if its rule has `follow`",
    },
    {
      mistake: "a dropped request is sent anyway",
      edit: ["if (processed) yield processed;", "yield processed ?? request;"],
      rule: "the link is dropped",
    },
    {
      mistake: "a throw loses the page's links",
      edit: ["yield toError(thrown);", "return yield toError(thrown);"],
      rule: "still follows the links",
    },
  ],
} satisfies Exercise;
