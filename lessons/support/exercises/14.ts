import type { Exercise } from "./exercise.ts";

export default {
  title: "Redirects",
  file: "src/middleware/redirect.ts",
  cut: ["redirect", "copyFor"],
  hints: [
    "A middleware awaits `next(request)` and then decides what to give back. `redirectTarget(response, " +
      "followed)` knows which statuses are redirects, and where they point.",
    "`request.replace({ url })` makes a copy with headers of its own, which you may then delete from. Settle " +
      "two questions apart: does it become a GET, and does it leave the origin (`isSameOrigin`)?",
    `redirect: await next; give a Request back as it is
          ask redirectTarget, with the length of request.redirects, or 0
          with no target give the response; else remember(the copy, the request, the response)
copyFor: it becomes a GET on a 303 unless it is HEAD, and on a 301 or 302 if it is POST
         replace the url, and for a GET also the method and the body
         delete BODY_HEADERS if it became a GET, and ORIGIN_HEADERS if the origin differs`,
  ],
  wrongAnswers: [
    {
      mistake: "the middleware downloads the target",
      edit: [
        "remember(copyFor(target, request, result.status), request, result)",
        "next(copyFor(target, request, result.status))",
      ],
      rule: "does not download that itself",
    },
    {
      mistake: "a 307 turns a POST into a GET",
      edit: ["status < 303 && ", ""],
      rule: "After a 307 or a 308",
    },
    {
      mistake: "a login goes to another site",
      edit: ["!isSameOrigin(request.url, url)", "false"],
      rule: "leaves out the `ORIGIN_HEADERS`",
    },
    {
      mistake: "the original's headers are edited",
      edit: ["request.replace().headers", "request.headers"],
      rule: "leaves the original request as it was",
    },
    {
      mistake: "redirects are not counted",
      edit: ["request.redirects?.length ?? 0", "0"],
      rule: "the 21st redirect",
    },
  ],
} satisfies Exercise;
