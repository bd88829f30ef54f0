import type { Exercise } from "../exercise.ts";

export default {
  title: "Spider middleware and signals",
  file: ["src/scrape/middleware/depth.ts", "src/observers/stats.ts"],
  hints: [
    "`depth` returns a function, which can be an `async function*` like the lesson's `addSource`. " +
      "To leave an output out, do not yield it.",
    "`collectStats` makes one object, adds listeners that change it, and returns that same object.",
    `the middleware:  the links' depth is one more than the page's
                 for each output:
                     no Request: yield it
                     else make the copy at that depth
                         within the limit, yield the copy; past it, call onDrop
collectStats:    begin with every count at 0, and both tables empty
                 add a listener for each row of the lesson's table`,
  ],
  wrongAnswers: [
    {
      mistake: "the spider's Request is changed",
      edit: ["const copy = request.replace();", "const copy = request;"],
      rule: "`atDepth(request, depth)` gives",
      says: "belongs to the spider",
    },
    {
      mistake: "the rest of `meta` is lost",
      edit: ["request.replace();", "request.replace({ meta: {} });"],
      rule: "`atDepth(request, depth)` gives",
      says: "whole of `meta`",
    },
    {
      mistake: "a page with no depth gives NaN",
      edit: ["(response.meta.depth ?? 0)", "response.meta.depth"],
      rule: "one deeper than the page",
      says: "NaN",
    },
    {
      mistake: "the brackets around `?? 0` are left out",
      edit: ["(response.meta.depth ?? 0)", "response.meta.depth ?? 0"],
      rule: "one deeper than the page",
      says: "mind the brackets",
    },
    {
      mistake: "the depth is read from the link",
      edit: ["atDepth(request, childDepth)", "atDepth(request, (request.meta.depth ?? 0) + 1)"],
      rule: "one deeper than the page",
      says: "`response.meta.depth`",
    },
    {
      mistake: "the limit itself is too deep",
      edit: ["childDepth <= limit", "childDepth < limit"],
      rule: "deeper than `limit`",
      says: "exactly the limit",
    },
    {
      mistake: "a page at the limit loses its items",
      edit: [
        "return editRequests(",
        "if (childDepth > limit) return (async function* () {})();\nreturn editRequests(",
      ],
      rule: "deeper than `limit`",
      says: "only for Requests",
    },
    {
      mistake: "a drop is not told",
      edit: ["onDrop(child, response.request);", ""],
      rule: "`onDrop` is called",
      says: "once for each",
    },
    {
      mistake: "all outputs are read first",
      edit: [
        "editRequests(outputs,",
        "editRequests((async function* () { const all = []; " +
          "for await (const one of outputs) all.push(one); yield* all; })(),",
      ],
      rule: "before it reads the next",
      says: "collected",
    },
    {
      mistake: "a copy of the stats is returned",
      edit: ["return stats;", "return { ...stats };"],
      rule: "adds one to",
      says: "very object",
    },
    {
      mistake: "a retry counts as a redirect",
      edit: ["outcome instanceof Request", "outcome.status === undefined"],
      rule: "`redirects` counts",
      says: "Only a Request",
    },
    {
      mistake: "every failed try counts as an error",
      edit: [
        "stats.redirects += 1;",
        "stats.redirects += 1; if (outcome instanceof Error) stats.errors += 1;",
      ],
      rule: "failed for good",
      says: "may be repeated",
    },
    {
      mistake: "a cause's first count is NaN",
      edit: ["(stats.errorsByCause[cause] ?? 0)", "stats.errorsByCause[cause]"],
      rule: "failed for good",
      says: "undefined at first",
    },
    {
      mistake: "the reason is not kept",
      edit: ["stats.reason = reason;", ""],
      rule: "When the crawl is over",
      says: "two details",
    },
  ],
} satisfies Exercise;
