import type { Exercise } from "../exercise.ts";

const START_WORKERS = "const workers = Array.from({ length: limit }, () => work());";

export default {
  title: "Fetch pages side by side",
  file: "lessons/support/solutions/01.ts",
  hints: [
    "A fetch starts when you call `fetchPage`, and not when you await it. In the same way, calling " +
      "an async function starts it, and you may await its promise later.",
    "Write an inner async function that fetches one URL after another, until none is left. Call it " +
      "`limit` times, and let all those calls share one record of which URL is next.",
    `keep a list of pages, and the index of the next URL
a worker, while a URL is left:
  note that index and move it on, before any await
  await the page, and store it at the noted index
start limit workers, await them all with Promise.all, and return the pages`,
    `followLinks keeps the URLs that wait, and the fetches in flight
while either has a member:
  start waiting URLs, oldest first, until the slots are full
  wait for any one fetch to end
when a fetch ends: it leaves its slot, its page is counted, and its links join those that wait`,
  ],
  wrongAnswers: [
    {
      mistake: "the workers are not waited for",
      edit: ["await Promise.all(workers);", ""],
      rule: "calls `fetchPage` once for each URL",
      says: "returned before its fetches had ended",
    },
    {
      mistake: "the index moves on only after the wait",
      edit: [
        "nextIndex += 1;\n      pages[index] = await fetchPage(url);",
        "pages[index] = await fetchPage(url);\n      nextIndex += 1;",
      ],
      rule: "calls `fetchPage` once for each URL",
      says: "before the `await`",
    },
    {
      mistake: "the caller's list is used up",
      edit: ["urls[index];", "urls.shift();"],
      rule: "left as it was",
      says: "copy",
    },
    {
      mistake: "one page at a time",
      edit: ["length: limit", "length: 1"],
      rule: "The first `limit` fetches",
      says: "awaited before the next one starts",
    },
    {
      mistake: "no limit",
      edit: ["length: limit", "length: urls.length"],
      rule: "The first `limit` fetches",
      says: "Too many",
    },
    {
      mistake: "batches",
      edit: [
        START_WORKERS,
        `const workers = [];
        for (let from = 0; from < urls.length; from += limit) {
          pages.push(...(await Promise.all(urls.slice(from, from + limit).map(fetchPage))));
        }`,
      ],
      rule: "As soon as any page arrives",
      says: ["batches", "←"],
    },
    {
      mistake: "pages in the order of arrival",
      edit: ["pages[index] = await fetchPage(url);", "pages.push(await fetchPage(url));"],
      rule: "in the order of `urls`",
      says: "as they arrive",
    },
    {
      mistake: "a failure is swallowed",
      edit: ["Promise.all(", "Promise.allSettled("],
      rule: "`fetchSideBySide` rejects",
      says: "caught",
    },
    {
      mistake: "the crawl ends when no URL is waiting",
      edit: [" || inFlight.size > 0", ""],
      rule: "ends only when",
      says: "may bring more",
    },
    {
      mistake: "links are followed in batches",
      edit: ["Promise.race(", "Promise.all("],
      rule: "No slot stands empty",
      says: "A slot stood empty",
    },
    {
      mistake: "every link starts as soon as it is found",
      edit: ["limit - inFlight.size", "waiting.length"],
      rule: "No slot stands empty",
      says: "More than `limit` were in flight",
    },
    {
      mistake: "the newest link goes first",
      edit: ["waiting.push(link)", "waiting.unshift(link)"],
      rule: "No slot stands empty",
      says: "The newest link",
    },
  ],
} satisfies Exercise;
