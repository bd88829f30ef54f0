import type { Exercise } from "../exercise.ts";

export default {
  title: "Spider",
  file: ["src/spiders/spider.ts", "src/spiders/outputs.ts"],
  hints: [
    "The Spider's three methods build on each other: `callbackFor` can ask `userCallbackFor`, and " +
      "`startRequests` can ask `callbackFor`.",
    "For the stream, write two small functions first: is this a list, and is this an async " +
      "iterable? Give them return types of the form `value is Iterable<unknown>`, and the " +
      "compiler will let you loop.",
    "A member of a list is in the same position as the whole result: it may be one output, nothing, " +
      "or a list. So either treat it with a second loop, or let a function call itself with `yield*`.",
    `wait for the result
if it is a list or an async iterable, its members are to be read; otherwise it is the only member
for each member, with for await:
    if it is a list, its members are outputs; otherwise it is the only output
    yield each output that is neither null nor undefined`,
  ],
  wrongAnswers: [
    {
      mistake: "the start requests are a generator",
      edit: [
        ["  startRequests(): StartRequests {", "  *startRequests() {"],
        ["return requests;", "yield* requests;"],
      ],
      rule: "gives an array with a Request",
      says: "a generator is for",
    },
    {
      mistake: "one start URL is taken apart",
      edit: ["toList(this.startUrls)", "[...this.startUrls]"],
      rule: "may also be one string",
      says: "letter by letter",
    },
    {
      mistake: "a start URL may be filtered out",
      edit: [", { dontFilter: true }", ""],
      rule: "`dontFilter: true`",
      says: "second argument",
    },
    {
      mistake: "`parse` wins over the request's own callback",
      edit: ["return request.callback ?? this.parse;", "return this.parse ?? request.callback;"],
      rule: "`userCallbackFor` gives",
      says: "Ask the request first",
    },
    {
      mistake: "the callback is bound",
      edit: ["return callback;", "return callback.bind(this);"],
      rule: "gives that same function",
      says: "`bind`",
    },
    {
      mistake: "a page without a callback is ignored",
      edit: [
        "const callback = request.callback ?? this.parse",
        "const callback = request.callback ?? this.parse ?? (() => {})",
      ],
      rule: "If there is no such function",
      says: "in silence",
    },
    {
      mistake: "a missing `parse` is found only after a download",
      edit: ["for (const request of requests) this.callbackFor(request);", ""],
      rule: "before any download",
      says: "does not ask `callbackFor`",
    },
    {
      mistake: "`startRequests` looks for `parse` itself",
      edit: [
        "for (const request of requests) this.callbackFor(request);",
        'if (!this.parse) throw new TypeError("No parse");',
      ],
      rule: "before any download",
      says: "looks for `parse` itself",
    },
    {
      mistake: "a single output is dropped",
      edit: ["? value : [value]", "? value : []"],
      rule: "A single item or Request",
      says: "is not yielded",
    },
    {
      mistake: "only arrays are lists",
      edit: ['return Symbol.iterator in object && "next" in object;', "return false;"],
      rule: "An array, a Set or a generator gives",
      says: "A generator is not recognised",
    },
    {
      mistake: "`yield` without its star",
      edit: ["yield output;", "yield output === value ? output : iterateOutputs(output);"],
      rule: "An array, a Set or a generator gives",
      says: "`yield*`",
    },
    {
      mistake: "an async generator is taken for an item",
      edit: [" || isAsyncIterable(value)", ""],
      rule: "An async generator gives",
      says: "Symbol.asyncIterator",
    },
    {
      mistake: "a promise is not awaited first",
      edit: ["await result;", "result;"],
      rule: "A promise is awaited",
      says: "before it is awaited",
    },
    {
      mistake: "an inner list is not spread",
      edit: ["isList(member) ? member : [member]", "[member]"],
      rule: "is spread in its place",
      says: "yielded as it is",
    },
    {
      mistake: "`in` is used on null",
      edit: ["Symbol.asyncIterator in Object(value)", "Symbol.asyncIterator in value"],
      rule: "whether as the result or as members",
      says: "`Object(value)`",
    },
    {
      mistake: "every falsy value is dropped",
      edit: ["output !== undefined && output !== null", "output"],
      rule: "passed on whole",
      says: "falsy",
    },
    {
      mistake: "whatever is iterable is a list",
      edit: ['"next" in object', '!(typeof value === "number")'],
      rule: "passed on whole",
      says: "taken apart",
    },
    {
      mistake: "whatever has a `next` is a generator",
      edit: ['Symbol.iterator in object && "next"', '"next"'],
      rule: "passed on whole",
      says: "has both keys",
    },
    {
      mistake: "a generator is drained first",
      edit: ["? value : [value]", "? (isList(value) ? [...value] : value) : [value]"],
      rule: "only as far as",
      says: "collected",
    },
    {
      mistake: "a throw is swallowed",
      edit: [
        ["  for await (const member", "  try { for await (const member"],
        ["yield output;\n    }\n  }", "yield output;\n    }\n  } } catch {}"],
      ],
      rule: "If a generator throws",
      says: "caught",
    },
    {
      mistake: "no hardening at all, which must still crawl the practice site",
      edit: [
        [
          "for await (const member of members) {",
          `const reader = members[Symbol.asyncIterator]?.() ?? members[Symbol.iterator]();
          for (let step = await reader.next(); !step.done; step = await reader.next()) {
            const member = step.value;`,
        ],
        ["isList(member) ? member : [member]", "isList(member) ? [...member] : [member]"],
      ],
      rule: "A generator that another one yields",
      says: "Solved",
    },
  ],
} satisfies Exercise;
