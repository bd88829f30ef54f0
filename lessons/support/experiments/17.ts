import type { Experiments } from "./experiment.ts";

export default {
  "links-after-a-throw": {
    program: "lessons/support/programs/17-throwing-callback.ts",
    shows: "{ items: 18, errorsByCause: { spider: 6,",
  },
  "links-lost": {
    program: "lessons/support/programs/17-throwing-callback.ts",
    file: "src/spiders/crawl-spider.ts",
    edit: [
      "      if (follow) yield* this.#requestsToFollow(response);\n      throw thrown;",
      "      throw thrown;",
    ],
    shows: "{ items: 0, errorsByCause: { spider: 3 }",
  },
  follow: {
    edit: [
      "new Rule(shelves, { callback: readTitle })",
      "new Rule(shelves, { callback: readTitle, follow: true })",
    ],
    part: 2,
    shows: "shelves with a callback  { responses: 25, items: 24 }",
    answer:
      "There are 24. Each shelf's page now goes to the callback and then to the rules, so the six " +
      "pages of the three shelves give a title each, besides the 18 books.",
  },
  "no-following": {
    edit: ["new Shop());", "new Shop(), { followLinks: false });"],
    part: 1,
    shows: "{ responses: 1, items: 0 }",
    answer:
      "Only the start page. It is parsed with `follow` true, but the setting must agree, so no " +
      "rule sees its links. That is a way to try out `parseStartUrl` without crawling a whole site.",
  },
  "request-from-callback": {
    edit: [
      'log("parseStartUrl", response.url);\n    return readTitle(response);',
      'log("parseStartUrl", response.url);\n    return response.follow("/news", { callback: readTitle });',
    ],
    part: 3,
    shows: "{ title: 'News' }",
    answer:
      "It has none. `processResults` passed the Request on as it was, and the news page went " +
      "straight to the callback that the Request named. Such a page meets neither " +
      "`processResults` nor the rules.",
  },
} satisfies Experiments;
