import type { Exercise } from "./exercise.ts";

export default {
  title: "Scheduler",
  file: "src/engine/scheduler.ts",
  cut: ["size", "enqueue", "next"],
  hints: [
    "`push` and `pop` are fast on an array of any length, but together they give the newest request first. " +
      "`shift` is slow on a long one.",
    "Tip one stack into another, and its oldest request is on top. Requests go into `#arriving` and come out " +
      "of `#leaving`. When is it safe to tip?",
    `size: the lengths of both stacks
enqueue: push on #arriving
next: only if #leaving is empty, make it #arriving reversed, and start a new #arriving
      then pop from #leaving`,
  ],
  wrongAnswers: [
    {
      mistake: "every request is kept for ever",
      edit: [
        "this.#arriving.push(request);",
        "this.#arriving.push(request);\n((this as any).all ??= []).push(request);",
      ],
      rule: "lets go of the requests",
    },
    {
      mistake: "last in, first out",
      edit: ["this.#arriving.reverse()", "this.#arriving"],
      rule: "first in, first out",
    },
    {
      mistake: "size counts one stack",
      edit: [" + this.#leaving.length", ""],
      rule: "takes 1 from `size`",
    },
    {
      mistake: "newcomers jump the queue",
      edit: [
        "if (this.#leaving.length === 0) {",
        "if (this.#arriving.length > 0) {\n this.#arriving.push(...this.#leaving.reverse());",
      ],
      rule: "take turns",
    },
    {
      mistake: "every request moves on each enqueue",
      edit: ["this.#arriving.push(request);", "this.#leaving.unshift(request);"],
      rule: "stay fast",
    },
  ],
} satisfies Exercise;
