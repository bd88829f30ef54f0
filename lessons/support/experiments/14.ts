import type { Experiments } from "./experiment.ts";

export default {
  "no-memory": {
    file: "src/download/middleware/redirect.ts",
    edit: ["redirects: [...request.redirects, request],", ""],
    part: 3,
    shows: [
      "Dropped (duplicate) /book/opticks",
      "[ 'Roughing It', 'The Chemical History of a Candle' ]",
    ],
  },
  "dont-filter": {
    program: "lessons/support/programs/14-retry-redirect.ts",
    file: "src/download/middleware/retry.ts",
    edit: [
      "throw new TryLater(error.message, again);",
      "return again.replace({ dontFilter: true });",
    ],
    shows: "Sent: http://other.test/",
  },
  "cookies-outside": {
    file: "src/crawler/download-side.ts",
    edit: [
      "    unlessAllowed(redirect),\n    defaultHeaders(userAgent),\n    cookies,",
      "    cookies,\n    unlessAllowed(redirect),\n    defaultHeaders(userAgent),",
    ],
    part: 3,
    shows: ["More than 20 redirects", "[ 'Roughing It', 'The Chemical History of a Candle' ]"],
    answer:
      "`redirect` now turns the 302 into a Request before `cookies` can see its Set-Cookie. The " +
      "cookie is never stored, so the wall redirects us again and again, until the limit of 20 ends it.",
  },
  "no-retry": {
    edit: ["concurrency: 2,", "concurrency: 2, retryTimes: 0,"],
    part: 3,
    shows: ["Failed (status 503)", "[ 'Roughing It', 'Opticks' ]"],
    answer:
      "The Candle is lost. `retry` lets the error pass, so the bar ends in `✗` and the failure is " +
      "logged. If the request had an errback, that would get the error.",
  },
  cache: {
    program: "lessons/support/programs/14-cache.ts",
    shows: "outer sees the request\ncache answers\nouter sees the response",
    answer:
      "Nothing inside the cache runs, in either direction. In Scrapy the download would be skipped " +
      "too, but the inner middleware's `process_response` would still be called.",
  },
} satisfies Experiments;
