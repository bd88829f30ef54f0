import type { Exercise } from "./exercise.ts";

export default {
  title: "inlineCallbacks",
  file: "src/loop/inline-callbacks.ts",
  cut: ["drive"],
  hints: [
    "`resume()` gives `{ done, value }`. There are two ways to go on from a `yield`: `task.next(value)` and " +
      "`task.throw(error)`. Get it working by recursion first.",
    "A Deferred that has fired runs your handler during `addCallbacks`, so recursion grows the stack with " +
      "each yield. Let the handler find out whether `drive` is still in its loop. If it is, leave the next step" +
      " for that loop; if not, call `drive` anew.",
    `while there is a step to take, at first resume:
  take it; if it throws, fail finished and stop; if it is done, fire finished and stop
  if asDeferred(value) gives nothing, the next step is task.next(value as never)
  else add two handlers, whose next steps are task.next(result) and task.throw(error):
    a handler that runs while this loop is going leaves its step to the loop
    a handler that runs later calls drive with its step
note that the loop has ended`,
  ],
  wrongAnswers: [
    {
      mistake: "the value is not sent back",
      edit: ["task.next(value as never)", "task.next()"],
      rule: "the `yield` then gives its value",
    },
    {
      mistake: "a failure skips the task's catch",
      edit: ["void carryOn(() => task.throw(error))", "finished.errback(error)"],
      rule: "is thrown at the `yield`",
    },
    {
      mistake: "a throw is lost",
      edit: ["finished.errback(thrown);", ""],
      rule: "does not catch fails `finished`",
      says: "has not fired",
    },
    {
      mistake: "promises are not waited for",
      edit: ["asDeferred(value);", "value instanceof Deferred ? value : undefined;"],
      rule: "A yielded promise",
    },
    {
      mistake: "recursion for every yield",
      edit: ["let isLooping = true", "let isLooping = false"],
      rule: "do not overflow the call stack",
    },
  ],
} satisfies Exercise;
