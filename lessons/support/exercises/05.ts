import type { Exercise } from "./exercise.ts";

export default {
  title: "DeferredList",
  file: "src/loop/deferred-list.ts",
  cut: ["constructor"],
  hints: [
    "The list is itself a Deferred, so it fires by `this.callback(results)`. How will it know that a result " +
      "is the last one?",
    "Count down from the number of members, and store each result at its member's index. Your handler is a " +
      "link in the member's own chain, so what it returns or throws is what that member's later handlers get.",
    `keep the results, and how many are missing; if none is, fire now
for each member, with its index, add handlers that:
  store [true, value] or [false, error] at that index
  count down, and fire the list at 0
  return the value, or throw the error again unless consumeErrors`,
  ],
  wrongAnswers: [
    {
      mistake: "firing on the first result",
      edit: ["--waitingFor === 0", "!this.called"],
      rule: "does not fire while any member",
    },
    {
      mistake: "results in the order of arrival",
      edit: ["results[index] =", "results[results.length] ="],
      rule: "in the order of the members",
    },
    {
      mistake: "an empty list never fires",
      edit: ["if (waitingFor === 0) this.callback(results);", ""],
      rule: "With no members",
      says: "has not fired",
    },
    {
      mistake: "the member's value is swallowed",
      edit: ["return result;", "return;"],
      rule: "value goes on unchanged",
    },
    {
      mistake: "failures are always consumed",
      edit: ["if (!consumeErrors) throw result;", ""],
      rule: "still as a failure",
    },
  ],
} satisfies Exercise;
