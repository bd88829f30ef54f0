import type { Experiments } from "./experiment.ts";

export default {
  "most-unread": {
    program: "lessons/support/programs/13-most-unread.ts",
    shows: "with a slow pipeline: 114",
  },
  "no-return": {
    edit: ['throw new DropItem("Sold out");\n  return item;', 'throw new DropItem("Sold out");'],
    part: 2,
    shows: ["errors: 2, drops: { pipeline: 1 }", "Return the item, or throw DropItem"],
    answer:
      "Kim is still a drop. The other two are errors, and each is logged with its page and with " +
      'what to do. The last line warns of a crawl with no items. Its "rule" is lesson 17\'s way ' +
      "of following links, which this spider does not use.",
  },
  "never-full": {
    file: "src/crawler/item-stream.ts",
    edit: ["return this.#unread.size >= this.#capacity + this.#extraRoom;", "return false;"],
    part: 3,
    shows: "Read: 5. Downloaded: 500. Unread: 495.",
    answer:
      "The crawl runs at full speed, a hundred pages a second, and nearly every item waits in " +
      "memory.",
  },
} satisfies Experiments;
