import type { Edit } from "../../edits.ts";
import type { Exercise } from "../exercise.ts";

/** Gives `chain` this body, and leaves ours behind under another name. */
function chainBy(body: string): Edit {
  const theirs = `export function chain(middlewares, download) {\n${body}\n}`;
  return ["export function chain(", `${theirs}\nfunction unused(`];
}

export default {
  title: "The chain and redirects",
  file: ["src/download/chain.ts", "src/download/middleware/redirect.ts"],
  hints: [
    "`chain` sends nothing: it only builds a function. The last middleware's `next` is the download, " +
      "and any other's is the chain of those after it. Recursion or a loop from the end will do.",
    "Keep `redirect` small: it calls `next`, and leaves the thinking to the other two functions. " +
      "`followRedirect` ends in one call of `request.replace`, which gains a change with each stage.",
    "Settle the method first, since the body stays exactly when the method does. Then start from " +
      "empty headers, and decide for each of the old ones whether it follows.",
    `chain:           no middleware: the download
                 else: a function that calls the first, with the chain of the rest as its next
redirect:        await next; give back a Request, or a response with no target, as it is
redirectTarget:  not one of the five statuses: undefined
                 resolve Location against the response's URL, and throw if that fails
followRedirect:  throw if the request has 20 redirects behind it
                 choose the method, by the status
                 for each header: one about the body follows if the method is unchanged
                                  any other follows to the same origin, or if it is harmless
                 copy the request, with the url, method, headers and a longer list of redirects`,
  ],
  reliesOn: [
    {
      exercise: "20",
      rules: ["holds up no other"],
      reason: "This lesson shows that a retry waits without a slot",
    },
  ],
  wrongAnswers: [
    {
      mistake: "a loop whose functions all share one changing `next`",
      edit: chainBy(`let next = download;
        for (const middleware of middlewares.toReversed()) {
          next = (request) => middleware(request, next);
        }
        return next;`),
      rule: "A middleware is called with",
      says: ["called itself", "`const inner = next`"],
    },
    {
      mistake: "`next` ignores the request that it is given",
      edit: ["first(request, next)", "first(request, () => next(request))"],
      rule: "A middleware is called with",
      says: "its own argument",
    },
    {
      mistake: "the first middleware is innermost",
      edit: chainBy(`return middlewares.reduce(
        (next, middleware) => (request) => middleware(request, next), download);`),
      rule: "in the list's order",
      says: "inside out",
    },
    {
      mistake: "the first middleware leads straight to the download",
      edit: ["chain(rest, download)", "download"],
      rule: "in the list's order",
      says: "the chain of all those after it",
    },
    {
      mistake: "the chain swallows a failure",
      edit: ["await first(request, next)", "await first(request, next).catch(() => request)"],
      rule: "without calling `next`",
      says: "catch nothing",
    },
    {
      mistake: "all requests share one position in the list",
      edit: chainBy(`let index = 0;
        const next = (request) => (middlewares[index++] ?? download)(request, next);
        return (request) => {
          index = 0;
          return next(request);
        };`),
      rule: "any number of requests",
      says: "share a position",
    },
    {
      mistake: "the caller's list is reversed in place",
      edit: chainBy(`return middlewares.reverse().reduce(
        (next, middleware) => (request) => middleware(request, next), download);`),
      rule: "any number of requests",
      says: "Work on a copy",
    },
    {
      mistake: "every 3xx is a redirect",
      edit: [
        "!REDIRECT_STATUSES.includes(response.status)",
        "response.status < 300 || response.status > 399",
      ],
      rule: "For any other status",
      says: "304",
    },
    {
      mistake: "a relative Location is not resolved",
      edit: ["parseHttpUrl(escaped, response.url)", "parseHttpUrl(escaped)"],
      rule: "resolved against",
      says: "may be relative",
    },
    {
      mistake: "a missing Location leads back to the same page",
      edit: [
        "escaped ? parseHttpUrl(escaped, response.url) : undefined",
        'parseHttpUrl(escaped ?? "", response.url)',
      ],
      rule: "is missing or empty",
      says: "resolves to the page itself",
    },
    {
      mistake: "`next` is not awaited",
      edit: ["await next(request)", "next(request)"],
      rule: "does not download",
      says: "awaited",
    },
    {
      mistake: "the middleware downloads the target",
      edit: [
        "return followRedirect(request, result, target);",
        "return next(followRedirect(request, result, target));",
      ],
      rule: "does not download",
      says: "Return the Request",
    },
    {
      mistake: "a new Request, which has no callback",
      edit: ["request.replace({\n    url: target,", "new Request(target, {"],
      rule: "keeps the callback",
      says: "knows nothing of the old one",
    },
    {
      mistake: "only the last redirect is remembered",
      edit: ["[...request.redirects, request]", "[request]"],
      rule: "oldest first",
      says: "earlier ones",
    },
    {
      mistake: "one redirect too many",
      edit: [">= MOST_REDIRECTS", "> MOST_REDIRECTS"],
      rule: "already has 20",
      says: "21st",
    },
    {
      mistake: "a 307 turns a POST into a GET",
      edit: ["if (status === 307 || status === 308) return method;", ""],
      rule: "After a 307",
      says: "the very same request",
    },
    {
      mistake: "a 302 turns a PUT into a GET",
      edit: ['method === "POST" ? "GET" : method', '"GET"'],
      rule: "After a 301",
      says: "Only a POST",
    },
    {
      mistake: "a GET keeps the body's headers",
      edit: ["method === request.method;", "true;"],
      rule: "becomes a GET loses",
      says: "no longer there",
    },
    {
      mistake: "a GET that stays a GET loses headers",
      edit: ["method === request.method;", 'method !== "GET";'],
      rule: "becomes a GET loses",
      says: "has not changed",
    },
    {
      mistake: "a key goes to another site",
      edit: ["isSameOrigin(request.url, target) || isUpgrade(request.url, target)", "true"],
      rule: "To another origin",
      says: "List what may follow",
    },
    {
      mistake: "the original's headers are edited",
      edit: [
        ["const headers = new Headers();", "const headers = request.headers;"],
        ["of request.headers)", "of [...request.headers])"],
        ["if (follows) headers.set(name, value);", "if (!follows) headers.delete(name);"],
      ],
      rule: "The old request is left",
      says: "belongs to the old request",
    },
    {
      mistake: "no hardening at all, which must still crawl the practice site",
      edit: [
        ["return async (request) => {", "return (request) => first(request, next);\nasync () => {"],
        ["priority: request.priority + 1,", ""],
        ["retries: 0,", ""],
        ["status === 307 || status === 308", "![301, 302, 303].includes(status)"],
        [" || isUpgrade(request.url, target)", ""],
        ["dropOutdatedCookies(headers, response);", ""],
        [String.raw`location?.replace(/[\x80-\xff]/g, escape)`, "location"],
      ],
      rule: "forgets to `return`",
      says: "Solved",
    },
  ],
} satisfies Exercise;
