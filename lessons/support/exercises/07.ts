import type { Exercise } from "./exercise.ts";

export default {
  title: "One stream of outputs",
  file: "src/spiders/outputs.ts",
  cut: ["iterateOutputs"],
  hints: [
    "`await` leaves a value that is no promise as it is, and `for await` reads plain iterables as well as " +
      "async ones.",
    "Make every result look alike: after the `await`, wrap what is neither a list nor an async iterable in an" +
      " array of one. Do the same to each member, and two nested loops cover every case.",
    `await the result
for await each member of it, or of [it] if it is neither a list nor an async iterable:
  for each output of that member, or of [that member] if it is no list:
    yield it, as an Output, unless it is null or undefined`,
  ],
  wrongAnswers: [
    {
      mistake: "a single output is dropped",
      edit: ["? value : [value]", "? value : []"],
      rule: "A single item or Request",
    },
    {
      mistake: "a promise is not awaited first",
      edit: ["await result;", "result;"],
      rule: "A promise is awaited",
    },
    {
      mistake: "an inner list is not spread",
      edit: ["isList(given) ? given : [given]", "[given]"],
      rule: "is spread in its place",
    },
    {
      mistake: "every falsy value is dropped",
      edit: ["output !== undefined && output !== null", "output"],
      rule: "even a string, 0 or `false`",
    },
    {
      mistake: "a generator is drained first",
      edit: ["isList(given) ? given :", "isList(given) ? [...given] :"],
      rule: "only as far as its outputs are asked for",
    },
  ],
} satisfies Exercise;
