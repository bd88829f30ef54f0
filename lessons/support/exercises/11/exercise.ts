import type { Exercise } from "../exercise.ts";

export default {
  title: "The duplicate filter",
  file: "src/queue/duplicate-filter.ts",
  hints: [
    "A fingerprint is any string that is equal exactly when two requests ask for the same thing. " +
      "It need not be short, or look like a URL. The URL itself is enough for the first stage.",
    "Write a helper that gives one spelling of a URL, and grow it a rule at a time. Work on the " +
      'string: drop the fragment, and then cut what is left at its first "?".',
    `one spelling:  drop the fragment, and cut at the first "?"
               split the query at "&", leave out empty pairs, respell each, and sort
               respell the path, and join it to the pairs again
one pair:      make each "+" a "%20", cut at the first "=", and respell the escapes of each side
fingerprint:   the method, the one spelling and a hash of the body, with spaces between
isDuplicate:   look the fingerprint up, record it, and only then look at dontFilter`,
  ],
  wrongAnswers: [
    {
      mistake: "the whole URL is put in lower case",
      edit: ['"GET") return canonicalUrl(url);', '"GET") return canonicalUrl(url).toLowerCase();'],
      rule: "Another scheme, host, path or query",
      says: "lower case",
    },
    {
      mistake: "nothing is recorded",
      edit: ["this.#seen.add(key);", ""],
      rule: "false the first time",
      says: "never recorded",
    },
    {
      mistake: "it records before it looks",
      edit: ["if (this.#seen.has(key))", "this.#seen.add(key);\nif (this.#seen.has(key))"],
      rule: "false the first time",
      says: "before it is looked up",
    },
    {
      mistake: "the given set is ignored",
      edit: ["this.#seen = seen;", "this.#seen = new Set();"],
      rule: "keeps its fingerprints in",
      says: "a Set of its own",
    },
    {
      mistake: "dontFilter is ignored",
      edit: ["return !request.dontFilter", "return true"],
      rule: "A `dontFilter` request",
      says: "does not look at `request.dontFilter`",
    },
    {
      mistake: "a dontFilter request is forgotten",
      edit: [
        "const key = fingerprint(request);",
        "if (request.dontFilter) return false;\nconst key = fingerprint(request);",
      ],
      rule: "A `dontFilter` request",
      says: "before its fingerprint is recorded",
    },
    {
      mistake: "the body is ignored",
      edit: [" ${bodyHash}", ""],
      rule: "Another method or another body",
      says: "The body is left out",
    },
    {
      mistake: "the fragment is kept",
      edit: ["= withoutFragment(url);", "= url;"],
      rule: "The fragment",
      says: "still in the fingerprint",
    },
    {
      mistake: "the query is not sorted",
      edit: [".sort()", ""],
      rule: "The order of the pairs",
      says: "not sorted",
    },
    {
      mistake: "the query ends at a second question mark",
      edit: ['afterQuestionMark.join("?")', 'afterQuestionMark[0] ?? ""'],
      rule: "starts at the first `?`",
      says: "cuts at every",
    },
    {
      mistake: "only the first + of a pair is respelt",
      edit: ["pair.replaceAll(", "pair.replace("],
      rule: "both mean a space",
      says: "only the first `+`",
    },
    {
      mistake: "a value ends at a second equals sign",
      edit: ['afterEquals.join("=")', 'afterEquals[0] ?? ""'],
      rule: "Any other ASCII punctuation",
      says: "cuts at every `=`",
    },
    {
      mistake: "an escaped slash becomes a slash",
      edit: ["/(?![/?#%])[!-~]/", "/[!-~]/"],
      rule: "An escaped separator stays",
      says: "taken for the real one",
    },
    {
      mistake: "the pairs are sorted before they are respelt",
      edit: [
        "pairs.map(canonicalPair).sort()",
        'pairs.map((pair) => pair.replaceAll("+", "%20")).sort().map(canonicalPair)',
      ],
      rule: "An escaped letter",
      says: "sorted before",
    },
    {
      mistake: "an escaped # starts the fragment",
      edit: ["withoutFragment(url)", "withoutFragment(normalizeEscapes(url, /#/))"],
      rule: "An escaped separator stays",
      says: "before the fragment is dropped",
    },
    {
      mistake: "a value is respelt like a name",
      edit: ["(value, PLAIN_IN_VALUE)", "(value, PLAIN_IN_NAME)"],
      rule: "Any other ASCII punctuation",
      says: "separates nothing",
    },
    {
      mistake: "no hardening at all, which must still crawl the practice site",
      edit: [
        ["PLAIN_IN_NAME)}=", 'PLAIN_IN_NAME)}${pair.includes("=") ? "=" : ""}'],
        ['body ?? ""', "String(body)"],
      ],
      rule: "A pair with no `=`",
      says: "Solved",
    },
  ],
} satisfies Exercise;
