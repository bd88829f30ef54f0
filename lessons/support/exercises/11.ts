import type { Exercise } from "./exercise.ts";

export default {
  title: "The duplicate filter",
  file: "src/engine/duplicate-filter.ts",
  cut: ["isDuplicate", "fingerprint", "canonicalUrl"],
  hints: [
    "A fingerprint is any string that is equal exactly when two requests ask for the same thing. It need not " +
      "be short, or a hash.",
    "Drop the fragment first, and cut what is left at its first `?`. The given helpers spell the two halves. " +
      '`hash("sha256", body)` turns a string or bytes into text that you can join to the rest.',
    `canonicalUrl: drop the fragment, and cut at the first "?"
              split the query at "&", drop empty pairs, canonicalPair each, and sort
              canonicalPath of the first half, then "?" and the pairs if there are any
fingerprint: join the method, the canonical URL and the hash of the body
isDuplicate: note whether #seen has the fingerprint, and add it
             true if it was there and the request is not dontFilter`,
  ],
  wrongAnswers: [
    {
      mistake: "the body is ignored",
      edit: [' ${hash("sha256", body ?? "")}', ""],
      rule: "The method and the body",
    },
    {
      mistake: "the fragment is kept",
      edit: ["withoutFragment(url).split", "url.split"],
      rule: "drops the fragment",
    },
    {
      mistake: "the query is not sorted",
      edit: [".sort()", ""],
      rule: "sorts the pairs",
    },
    {
      mistake: "dontFilter is ignored",
      edit: ["return !request.dontFilter", "return true"],
      rule: "For a `dontFilter` request",
    },
    {
      mistake: "a dontFilter request is forgotten",
      edit: [
        "const key = fingerprint(request);",
        "if (request.dontFilter) return false;\nconst key = fingerprint(request);",
      ],
      rule: "remembered all the same",
    },
  ],
} satisfies Exercise;
