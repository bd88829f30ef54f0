import type { Exercise } from "../exercise.ts";

export default {
  title: "CrawlSpider",
  file: "src/spiders/crawl-spider.ts",
  hints: [
    "Write one async generator that takes a response, a callback and a `follow` flag. A start page " +
      "and a linked page both go through it, and differ only in those last two.",
    "A rule's Request must not name the rule's callback, or nothing would apply the rules to its " +
      "page. It names a method of yours, which finds the rule by `response.meta.rule`. Call every " +
      "function of the spider's author with `.call(this, …)`.",
    `callbackFor:    the request's own callback, or else your method for a start page
a start page:   parse it with parseStartUrl (or a function that gives nothing), and follow
a linked page:  parse it with the callback and the follow of rules[meta.rule]
parsing:        if there is a callback: call it, and make a stream with iterateOutputs
                  with processResults: give it that stream, and use iterateOutputs of its result
                  yield* the stream
                if following, and the page is HTML, and meta.follow is not false: yield* the requests
the requests:   start a Set of URLs; for each rule, with its index:
                  extract its links, leave out those in the Set, and run processLinks
                  for each link: add it to the Set, make the Request, run processRequest
                                 yield what that gave, if anything`,
  ],
  wrongAnswers: [
    {
      mistake: "a stream is yielded with no star",
      edit: ["yield* this.#scrapeWith", "yield this.#scrapeWith"],
      rule: "a Request for each link",
      says: "yielded as one output",
    },
    {
      mistake: "a request's own callback is ignored",
      edit: [
        "return request.callback ?? this.#onStartPage;",
        "return request.meta.rule === undefined ? this.#onStartPage : this._onLinkedPage;",
      ],
      rule: "names a callback of its own",
      says: "`request.callback`",
    },
    {
      mistake: "every matching rule takes the link",
      edit: ["taken.add(link.url);", ""],
      rule: "The first rule that matches",
      says: "earlier rules",
    },
    {
      mistake: "the taken links are remembered from page to page",
      edit: ["const taken = new Set<string>();", "const taken = (this.taken ??= new Set());"],
      rule: "The first rule that matches",
      says: "lasts longer than one page",
    },
    {
      mistake: "the callback loses its this",
      edit: ["callback.call(this, response,", "callback(response,"],
      rule: "`parseStartUrl`, its outputs",
      says: "`.call(this",
    },
    {
      mistake: "the index 0 is taken for a missing one",
      edit: ["if (rule === undefined) throw", "if (!response.meta.rule) throw"],
      rule: "goes to its rule's callback",
      says: "index is 0",
    },
    {
      mistake: "the request names the rule's callback directly",
      edit: [
        "const callback = this._onLinkedPage;",
        "const callback = rule.options.callback ?? this._onLinkedPage;",
      ],
      rule: "only if its rule has `follow`",
      says: "names the rule's callback itself",
    },
    {
      mistake: "every page is followed",
      edit: ["    }\n    if (follow) yield* ", "    }\n    yield* "],
      rule: "only if its rule has `follow`",
      says: "whatever `rule.options.follow` says",
    },
    {
      mistake: "a missing meta.follow is taken for false",
      edit: ["response.meta.follow === false", "!response.meta.follow"],
      rule: "a Request for each link",
      says: "`meta.follow` is undefined",
    },
    {
      mistake: "the followLinks setting is ignored",
      edit: [" || response.meta.follow === false", ""],
      rule: "`followLinks: false`",
      says: "`response.meta.follow`",
    },
    {
      mistake: "links are taken before processLinks has chosen",
      edit: [
        "for (const link of processLinks",
        "for (const link of untaken) taken.add(link.url);\nfor (const link of processLinks",
      ],
      rule: "through its `processLinks`",
      says: "before `processLinks` had chosen",
    },
    {
      mistake: "a dropped request is sent anyway",
      edit: [
        "if (processed) yield withRule(processed, index);",
        "yield withRule(processed ?? request, index);",
      ],
      rule: "goes through the rule's `processRequest",
      says: "Nothing means",
    },
    {
      mistake: "processResults gets the callback's raw result",
      edit: [
        "this.processResults(response, results)",
        "this.processResults(response, callback.call(this, response, response.request.cbKwargs))",
      ],
      rule: "If the spider has `processResults`",
      says: "through `iterateOutputs` first",
    },
    {
      mistake: "processResults is skipped for a start page without parseStartUrl",
      edit: ["this.parseStartUrl ?? scrapeNothing", "this.parseStartUrl"],
      rule: "runs for every start page",
      says: "a function that gives nothing",
    },
    {
      mistake: "a throw is swallowed",
      edit: ["      throw thrown;\n", "      return;\n"],
      rule: "If a callback throws",
      says: "thrown again",
    },
    {
      mistake: "each Request gets a new function, which userCallbackFor does not recognise",
      edit: [
        "const callback = this._onLinkedPage;",
        "const callback = (page) => this._onLinkedPage(page);",
      ],
      rule: "`userCallbackFor`",
      says: "the very same function",
    },
    {
      mistake: "no hardening at all, which must still crawl the practice site",
      edit: [
        [
          "      if (follow) yield* this.#requestsToFollow(response);\n      throw thrown;",
          "      throw thrown;",
        ],
        ["yield withRule(processed, index);", "yield processed;"],
        ["const isFromRule = ", "return super.userCallbackFor(request);\nconst isFromRule = "],
      ],
      rule: "If a callback throws",
      says: "Solved",
    },
  ],
} satisfies Exercise;
