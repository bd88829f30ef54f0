import type { Experiments } from "./experiment.ts";

export default {
  "cookie-in-key": {
    file: "src/stores/cache/cache.ts",
    edit: ['["cookie", "referer"]', '["referer"]'],
    part: 4,
    shows: 'bob", with 6 sent\nann reads "Hello, ann", with 6 sent',
  },
  "keep-failures": {
    file: "src/stores/cache/cache.ts",
    edit: ["status >= 500 || ", ""],
    part: 3,
    shows: "Second run: 18 books in 1 s, 0 requests sent",
    answer:
      "No book is lost, because the retry is a second request, and gets an entry of its own. But " +
      "the second run now replays the 503, and waits before its retry. Had all three tries " +
      "failed, no later run would ever get the book.",
  },
  "new-agent": {
    edit: ['"Second run", { delay: 1000,', '"Second run", { delay: 1000, userAgent: "Mine/1.0",'],
    part: 3,
    shows: "requests sent, 0 hits\nSecond run: 18 books in 29 s",
    answer:
      "None. The User-Agent is a header, so it is in every key. A site may well send another " +
      "page to another program, and the cache cannot know that this one does not.",
  },
} satisfies Experiments;
