import type { Experiments } from "./experiment.ts";

export default {
  "forget-at-release": {
    file: "src/stores/durable-queue.ts",
    edit: ["this.#inner.release?.(request);", "this.acknowledge(request);"],
    part: 3,
    shows: "at 55 ms: nothing\n  left on disk: 4 5 6 7 8 9",
    answer:
      "The crash at 55 ms loses reviews 1 to 3. They had been downloaded, but their callbacks had " +
      "yet to give an item. The crash at 65 ms no longer repeats any. This is *at most once*, and " +
      "it is the worse bargain: a repeat can be seen and removed, and a loss cannot.",
  },
  arrow: {
    program: "lessons/support/programs/23-arrow.ts",
    shows: ["Cannot store the callback", "Pages fetched: 1"],
    answer:
      "At once, on the first page, though nothing has crashed. The arrow holds `category`, which " +
      "exists only in this process. Make it a method, and pass `cbKwargs: { category }`. The page " +
      "with the mistake was never acknowledged, so the mended spider can go on in the same folder.",
  },
} satisfies Experiments;
