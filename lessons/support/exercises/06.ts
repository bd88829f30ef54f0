import type { Exercise } from "./exercise.ts";

export default {
  title: "HttpResponse",
  file: "src/http/response.ts",
  cut: ["constructor", "text", "json", "css", "urljoin", "follow"],
  givenFrom: "const contentType",
  hints: [
    "Each part is a line or two. The imports at the top of the file, and the given `resolve`, show the tools " +
      "that you need.",
    "`this.#text ??= …` works a value out the first time and keeps it. Do the same with `#page`, which " +
      "`resolve` shares. `follow` builds on `urljoin`, and `urljoin` on `resolve`.",
    `constructor: url by withoutFragment, status, new Headers(headers), Buffer.from(body ?? []), the request's meta
text: once, new TextDecoder(the encoding).decode(the body)
json: JSON.parse of the text
css: once, new Page(this); then a new Selector of its root, and that Selector's css(query)
urljoin: the href of what resolve gives, or else the link itself
follow: throw a TypeError unless href is a string; a new Request of urljoin(href) and the options`,
  ],
  wrongAnswers: [
    {
      mistake: "every page is read as UTF-8",
      edit: ["TextDecoder(this.encoding)", "TextDecoder()"],
      rule: "need not be UTF-8",
    },
    {
      mistake: "decoding on every read",
      edit: ["this.#text ??=", "this.#text ="],
      rule: "and never again",
    },
    {
      mistake: "parsing for every query",
      edit: ["Selector((this.#page ??=", "Selector((this.#page ="],
      rule: "parses the page only once",
    },
    {
      mistake: "<base> is ignored",
      edit: ["this.resolve(href)?.href ?? href", "new URL(href, this.url).href"],
      rule: "the URL that `resolve` finds",
    },
    {
      mistake: "follow loses its options",
      edit: ["this.urljoin(href), options)", "this.urljoin(href))"],
      rule: "with the options that it was given",
    },
  ],
} satisfies Exercise;
