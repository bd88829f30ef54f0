import type { Experiments } from "./experiment.ts";

export default {
  "read-first": {
    edit: [
      "    for await (const output of outputs) {\n      console.log(",
      "    const all = [];\n" +
        "    for await (const output of outputs) all.push(output);\n" +
        "    for (const output of all) {\n" +
        "      console.log(",
    ],
    part: 2,
    shows: "the callback gives 1\nthe callback gives 2\n  B passes on { number: 1 }\n  B passes",
    answer:
      "The callback runs to its end before anything is passed on. So all of a page's outputs are " +
      "in memory at once, and a slow reader of `items()` can no longer hold the callback at its `yield`.",
  },
  "depth-0": {
    edit: ["depthLimit: 2", "depthLimit: 0"],
    part: 3,
    shows: "{ review: 1, depth: 0 }\ndrops: { depth: 1 }",
    answer:
      "One. A start request comes from no callback, so it passes through no spider middleware. " +
      "Its item is kept, because the limit is only for Requests.",
  },
  "throwing-listener": {
    edit: ['(request) => say("item", request)', '() => { throw new Error("A bug"); }'],
    part: 4,
    shows: ["finished", "items: 1", "Error: A bug"],
    answer:
      "Both go on as before, and the error is printed. The stats began to listen first, so they " +
      "have counted the item. A listener that was added after the faulty one would miss that event.",
  },
} satisfies Experiments;
