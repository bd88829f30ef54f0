import type { Experiments } from "./experiment.ts";

export default {
  "empty-queue": {
    file: "src/stores/redis/lookout.ts",
    edit: ["if (census.held > 0) return false;", ""],
    part: 3,
    shows: ["Bo has closed.", "Bo ends with 0 books."],
  },
  "page-limit": {
    edit: [
      "const shared = { redis: server.url };",
      "const shared = { redis: server.url, pageLimit: 4 };",
    ],
    part: 2,
    shows: ["12 pages were scraped, and 12 were different", "pageLimit, pageLimit, pageLimit"],
    answer:
      "Twelve. Settings and stats are each worker's own. A worker that reaches its limit hands " +
      "back what it holds, and the rest of the crawl stays in Redis, for part 4's worker to finish.",
  },
  "new-label": {
    edit: [
      "late = makeWorker({ redis: server.url })",
      "late = makeWorker({ redis: `${server.url}#tuesday` })",
    ],
    part: 4,
    shows: "were different\nThe workers closed as: finished",
    answer:
      "The whole shop. The label is a part of the crawl's name, so this is another crawl, with " +
      "its own queue and seen set. Part 3 uses one for the same reason.",
  },
} satisfies Experiments;
