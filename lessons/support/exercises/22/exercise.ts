import type { Exercise } from "../exercise.ts";

export default {
  title: "The cache",
  file: "src/stores/cache/cache.ts",
  hints: [
    "Write the three small functions first. The middleware only calls them, the store and `next`.",
    "Give reading and writing a helper each, with its own `try`. One `try` around everything " +
      "would also catch a failed download, which must reach the retry middleware.",
    `if the request does not only read:  return what next gives
make the key, from the request and its login
read the store; a rejection counts as nothing
if there is a reply:  report the hit, and return a new HttpResponse of it
await next
if that gave a response worth keeping:  await the write, and report a rejection
return what next gave`,
  ],
  reliesOn: [
    {
      exercise: "02",
      rules: ["even if some call is always due"],
      reason: "This lesson holds a virtual clock still while the disk works",
    },
    {
      exercise: "20",
      rules: ["costs no delay"],
      reason: "This lesson shows that a page from the cache waits for no delay",
    },
  ],
  wrongAnswers: [
    {
      mistake: "only POST is left out",
      edit: ["READING_METHODS.includes(method)", 'method !== "POST"'],
      rule: "is true for GET and HEAD",
      says: "List the two",
    },
    {
      mistake: "only successes are kept",
      edit: ["status >= 500 ||", "status >= 300 ||"],
      rule: "is false for 408",
      says: "A redirect or a 404",
    },
    {
      mistake: "a 429 is kept",
      edit: [" || TEMPORARY_4XX_STATUSES.includes(status)", ""],
      rule: "is false for 408",
      says: "for ever",
    },
    {
      mistake: "the fragment is in the key",
      edit: ["withoutFragment(request.url)", "request.url"],
      rule: "differs when the method",
      says: "never sent",
    },
    {
      mistake: "the login is left out",
      edit: ["headers, login]", "headers]"],
      rule: "differs when the method",
      says: "`login`",
    },
    {
      mistake: "only well-known headers count",
      edit: ["!UNSTEADY_HEADERS.includes(name)", 'name === "authorization"'],
      rule: "Every header counts",
      says: "any name",
    },
    {
      mistake: "the Cookie header counts",
      edit: ['["cookie", "referer"]', '["referer"]'],
      rule: "Every header counts",
      says: "order of the replies",
    },
    {
      mistake: "the Headers object goes into the JSON as it is",
      edit: ["headers, login]", "request.headers, login]"],
      rule: "Every header counts",
      says: "spread it",
    },
    {
      mistake: "the names are compared with capitals",
      edit: ['["cookie", "referer"]', '["Cookie", "Referer"]'],
      rule: "Every header counts",
      says: "lower case",
    },
    {
      mistake: "the pieces are joined with `+`",
      edit: ["JSON.stringify(description)", "request.method + description[1] + headers + login"],
      rule: "The end of one piece",
      says: "run together",
    },
    {
      mistake: "the key is not hashed",
      edit: ['hash("sha256", JSON.stringify(description))', "JSON.stringify(description)"],
      rule: "shows nothing of",
      says: "hash",
    },
    {
      mistake: "the write is not awaited",
      edit: ["await keep(parts, key, result)", "void keep(parts, key, result)"],
      rule: "On a miss",
      says: "Await the write",
    },
    {
      mistake: "two cookies are joined into one",
      edit: [
        "for (const value of values) headers.push([name, value]);",
        'headers.push([name, values.join(", ")]);',
      ],
      rule: "came twice",
      says: "`raw()`",
    },
    {
      mistake: "a hit is not reported",
      edit: ["parts.onHit(request);", ""],
      rule: "On a hit",
      says: "`onHit`",
    },
    {
      mistake: "a POST is answered from the store",
      edit: ["if (!onlyReads(request)) return next(request);", ""],
      rule: "never touches the store",
      says: "Ask `onlyReads` first",
    },
    {
      mistake: "a failure is kept",
      edit: [" && isWorthKeeping(result)", ""],
      rule: "Nothing is kept",
      says: "`isWorthKeeping`",
    },
    {
      mistake: "a damaged entry fails the page",
      edit: ["} catch {", "} catch (error) {\nthrow error;"],
      rule: "If `store.get` rejects",
      says: "The site still has",
    },
    {
      mistake: "a full disk fails the page",
      edit: ["parts.onWriteError(toError(thrown));", "throw thrown;"],
      rule: "If `store.put` rejects",
      says: "has been downloaded",
    },
    {
      mistake: "no hardening at all, which must still crawl the practice site",
      edit: [
        ["[...request.redirects, request]", "[request]"],
        ['status < 400 || !headers.has("retry-after")', "true"],
        ["isTooLarge ? undefined : kept", "kept"],
      ],
      rule: "is also false if any request",
      says: "Solved",
    },
  ],
} satisfies Exercise;
