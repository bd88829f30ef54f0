import type { Exercise } from "./exercise.ts";

export default {
  title: "inlineCallbacks",
  file: "src/loop/inline-callbacks.ts",
  cut: ["drive"],
  hints: [
    "`task.next()` gives `{ done, value }`. There are two ways to go on from a `yield`: `task.next(value)` and " +
      "`task.throw(error)`. Either may throw, if the task does.",
    "A Deferred's chain can already wait for whatever a handler returns, with no recursion. So make one " +
      "Deferred for the steps, whose every handler resumes the task, adds the next link, and returns what was yielded.",
    `make two Deferreds, steps and finished
to advance, by task.next(value as never) or by task.throw(error):
  if that throws, fail finished
  if the task is done, fire finished with its value
  else add a link to steps that advances in one way for a value and in the other for a failure,
       and return what the task yielded
add a first callback to steps that advances, fire steps, and return finished`,
  ],
  wrongAnswers: [
    {
      mistake: "the value is not sent back",
      edit: ["task.next(value as never)", "task.next()"],
      rule: "the `yield` then gives its value",
    },
    {
      mistake: "a failure skips the task's catch",
      edit: ["advance(() => task.throw(error))", "finished.errback(error)"],
      rule: "is thrown at the `yield`",
    },
    {
      mistake: "a throw is lost",
      edit: ["finished.errback(thrown);", ""],
      rule: "does not catch fails that Deferred",
      says: "has not fired",
    },
    {
      mistake: "promises are not waited for",
      edit: ["return value;", "return value instanceof Promise ? [value] : value;"],
      rule: "A yielded promise",
    },
    {
      mistake: "a paused Deferred is taken for a ready one",
      edit: [
        "return value;",
        "if (!(value instanceof Deferred) || !value.called) return value;\nlet ready;\nvalue.addBoth((result) => void (ready = result));\nif (ready instanceof Error) throw ready;\nreturn ready;",
      ],
      rule: "paused on another",
    },
    {
      mistake: "recursion for every plain value",
      edit: [
        "steps.addCallbacks(send, raise);",
        'if (typeof value === "number") return send(value);\nsteps.addCallbacks(send, raise);',
      ],
      rule: "do not overflow the call stack",
    },
  ],
} satisfies Exercise;
