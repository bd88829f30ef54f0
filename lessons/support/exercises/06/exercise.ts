import type { Exercise } from "../exercise.ts";

export default {
  title: "Request and HttpResponse",
  file: "src/http/messages.ts",
  hints: [
    "No member needs more than a few lines, apart from the Request's constructor. Take them in the " +
      "order of the rules, and keep the lesson's table of helpers beside you.",
    "The response is a ladder: `encoding` comes from the bytes, `text` from both, the parsed Page " +
      "from `text`, and `css` and `resolve` both use that one Page. Keep the text and the Page in " +
      "private fields that are undefined until somebody asks.",
    `new Request:   the URL from toAddress; the method, body, callback and errback from the options
               copies of meta and cbKwargs; a new Headers, kept in a private field
replace:       a new Request of changes.url, or else an Address of this URL, and of withChanges
text:          if none is kept, decode the body and keep that; give what is kept
the Page:      the same, with parseAs, in a private method
resolve:       requireHref; find the base URL; resolveLink
urljoin:       what resolve gives, as a string, or else the link itself
follow:        a new Request of what resolve gives, or else of a deadEnd`,
  ],
  wrongAnswers: [
    {
      mistake: "any text is taken for a URL",
      edit: ["toAddress(url);", "url instanceof Address ? url : new Address(String(url));"],
      rule: "A relative URL is refused",
      says: "toAddress",
    },
    {
      mistake: "the errback is forgotten",
      edit: ["    this.errback = options.errback;\n", ""],
      rule: "keeps the options",
      says: "request.errback",
    },
    {
      mistake: "meta is shared with the caller",
      edit: ["Object.assign({}, options.meta)", "options.meta ?? {}"],
      rule: "are copies of the objects given",
      says: "caller's own object",
    },
    {
      mistake: "new headers on every read",
      edit: ["this.#headers ??= new Headers();", "return new Headers(this.#headers);"],
      rule: "A header that is set on it later stays",
      says: "on every read",
    },
    {
      mistake: "a copy shares its headers",
      edit: [
        "= new Headers(options.headers)",
        "= options.headers instanceof Headers ? options.headers : new Headers(options.headers)",
      ],
      rule: "leaves the original as it was",
      says: "share one Headers",
    },
    {
      mistake: "a copy keeps only the changes",
      edit: ["withChanges<Request>(this, this.#headers, changes)", "changes"],
      rule: "`replace` gives a new Request",
      says: "withChanges",
    },
    {
      mistake: "a copy cannot change its URL",
      edit: ["changes.url ?? new Address", "new Address"],
      rule: "`replace` gives a new Request",
      says: "`changes.url`",
    },
    {
      mistake: "every page is read as UTF-8",
      edit: ["TextDecoder(this.encoding)", "TextDecoder()"],
      rule: "need not be UTF-8",
      says: "read as UTF-8",
    },
    {
      mistake: "decoding on every read",
      edit: ["this.#text ??=", "this.#text ="],
      rule: "when `text` is first read",
      says: "decoded again",
    },
    {
      mistake: "decoding as soon as the response is made",
      edit: ["#baseUrl: string | undefined;", "#baseUrl: string | undefined; early = this.text;"],
      rule: "when `text` is first read",
      says: "before anybody asked",
    },
    {
      mistake: "parsing for every query",
      edit: ["this.#page ??=", "this.#page ="],
      rule: "parsed only once",
      says: "Each query",
    },
    {
      mistake: "every query is written in UTF-8",
      edit: ["this.#baseUrl, this.encoding)", 'this.#baseUrl, "utf-8")'],
      rule: "with its query in the page's encoding",
      says: "the response's own `encoding`",
    },
    {
      mistake: "<base> is ignored",
      edit: ["this.isHtml ? baseUrlOf(this.#parsed(), this.url) : this.url", "this.url"],
      rule: "has a `<base>`",
      says: "baseUrlOf",
    },
    {
      mistake: "follow loses its options",
      edit: ["new Request(url, options)", "new Request(url)"],
      rule: "`follow` gives a Request",
      says: "not passed on",
    },
    {
      mistake: "a missing href becomes a link",
      edit: ["requireHref(href, this.url);\n    this.#baseUrl", "this.#baseUrl"],
      rule: "if `href` is undefined",
      says: "requireHref",
    },
    {
      mistake: "follow throws on mailto:",
      edit: ["deadEnd(href)", "String(href)"],
      rule: "does not throw on a link",
      says: "deadEnd",
    },
    {
      mistake: "a copy of a dead end throws",
      edit: ["new Address(this.url)", "this.url"],
      rule: "accepts any Address",
      says: "new Address",
    },
    {
      mistake: "`replace` leaves the check of names to the constructor",
      edit: ["checkOptionNames(changes);", ""],
      rule: "an option that they do not know",
      says: "drops unknown names",
    },
    {
      mistake: "no hardening at all, which must still crawl the practice site",
      edit: [
        ["checkOptionNames(options);", ""],
        ["checkOptionNames(changes);", ""],
        ["checkFields(this);", ""],
        ['if (address.login) this.headers.set("authorization", address.login);', ""],
        ["this.#text = undefined;\n    this.#page = undefined;", ""],
      ],
      rule: "an option that they do not know",
      says: "Solved",
    },
  ],
} satisfies Exercise;
