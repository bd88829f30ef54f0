import type { Experiments } from "./experiment.ts";

export default {
  "collect-first": {
    edit: ["iterateOutputs(parseShelf())", "iterateOutputs([...parseShelf()])"],
    part: 5,
    shows: "Error: The third book has no price",
    answer:
      "None. The throw came while the array was being built, so the two good books were lost with it.",
  },
  "every-start": {
    edit: ["  break;\n", ""],
    part: 1,
    shows: "a Request for /category/fiction?page=2\nthe spider makes a request for science",
    answer:
      "They take turns. The request for science is not made until fiction has been downloaded and " +
      "parsed, because only then does the loop ask for it.",
  },
  "a-string": {
    edit: ["plain: () => book", 'plain: () => "/book/emma"'],
    part: 4,
    shows: "plain           /book/emma\n",
    answer:
      "One, the whole string. It is neither a Request nor an item, and the compiler objects, " +
      "though `tsx` does not ask it. In a crawl, lesson 13's Scraper reports it, with the page's URL.",
  },
} satisfies Experiments;
