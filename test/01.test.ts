import assert from "node:assert/strict";
// A file that has only the first of the two functions must still load.
import * as answer from "../lessons/support/solutions/01.ts";
import { settle } from "./support/observe.ts";
import { assertOrder, assertTimeline, because, rules } from "./support/rules.ts";

const MOST_FETCHES = 100;
const error = new Error("No such page");
const LINKS = { home: ["slow", "a"], a: ["b", "c", "d"], slow: ["e"] };

/**
 * Runs `start(fetchPage)` in make-believe time. The page "slow" takes 500 ms and any other 100 ms,
 * and "broken" fails. The outcome is `{ value }` or `{ error }`, as it was at the time `end`.
 */
async function simulate(start, contentOf = (url) => `page ${url}`) {
  const run = { started: [], timeline: {}, outcome: "a promise that never settles" };
  const arrivals = [];
  let now = 0;

  function fetchPage(url) {
    run.started.push(url);
    const time = now + (url === "slow" ? 500 : 100);
    run.timeline[url] = [now, time];
    return new Promise((resolve, reject) => {
      const arrive = () => (url === "broken" ? reject(error) : resolve(contentOf(url)));
      arrivals.push({ time, arrive });
    });
  }

  function end(outcome) {
    run.outcome = outcome;
    run.end = now;
  }

  start(fetchPage).then(
    (value) => end({ value: structuredClone(value) }),
    (thrown) => end({ error: thrown }),
  );
  await settle();
  while (arrivals.length > 0 && run.started.length < MOST_FETCHES) {
    arrivals.sort((one, other) => one.time - other.time);
    const { time, arrive } = arrivals.shift();
    now = time;
    arrive();
    await settle();
  }
  if (run.outcome.error && run.outcome.error !== error) throw run.outcome.error;
  return run;
}

const fetchAll = (urls, limit) =>
  simulate((fetchPage) => answer.fetchSideBySide(urls, limit, fetchPage));

function follow(links, limit) {
  because("Copy its outline from lessons/support/exercises/01/starter.ts.", () =>
    assert.ok(answer.followLinks, "The file does not export `followLinks`."),
  );
  const linksOf = (url) => [...(links[url] ?? [])];
  return simulate((fetchLinks) => answer.followLinks("home", limit, fetchLinks), linksOf);
}

const sorted = (urls) => urls.toSorted((one, other) => one.localeCompare(other));

const startedAt = (time, { timeline }) =>
  Object.values(timeline).filter(([start]) => start === time).length;

function mostInFlight(timeline) {
  const spans = Object.values(timeline);
  const inFlightAt = (time) => spans.filter(([start, end]) => start <= time && time < end).length;
  return Math.max(...spans.map(([start]) => inFlightAt(start)));
}

rules("Fetching side by side", (stage, rule) => {
  stage("Every page");
  rule(
    "With no URLs, `fetchSideBySide` gives an empty list.",
    {
      cause: "The function waits for a page that will never come, or does not return its list.",
      hint: "Begin with a plain `for` loop that awaits each page. That passes this whole stage.",
    },
    async () => {
      const { outcome } = await fetchAll([], 3);
      assert.deepEqual(outcome, { value: [] }, "How it ended:");
    },
  );

  rule(
    "It calls `fetchPage` once for each URL, and gives all the pages when the last has arrived.",
    {
      cause: "A URL is skipped, or a page is not put in the list that is returned.",
      hint: "Take a URL and mark it as taken in one go, with no `await` between the two.",
    },
    async () => {
      const { started, outcome, end, timeline } = await fetchAll(["a", "b", "c"], 2);
      const isRepeated = new Set(started).size < started.length;
      const repeated = "A URL was taken twice. Mark it as taken before the `await`, and not after.";
      because(
        () => (isRepeated ? repeated : undefined),
        () => assertOrder(sorted(started), ["a", "b", "c"], "The URLs that were fetched:"),
      );
      const isEarly = Object.values(timeline).some(([, arrival]) => arrival > end);
      because(
        () => (isEarly ? "The function returned before its fetches had ended." : undefined),
        () => assert.deepEqual(outcome, { value: ["page a", "page b", "page c"] }, "How it ended:"),
      );
    },
  );

  rule(
    "The caller's list of URLs is left as it was.",
    {
      cause: "`shift` or `splice` is used on `urls` itself, and not on a copy.",
      hint: "Keep an index into the list, or work on `[...urls]`.",
    },
    async () => {
      const urls = ["a", "b", "c"];
      await fetchAll(urls, 2);
      assert.deepEqual(urls, ["a", "b", "c"], "The list afterwards:");
    },
  );

  rule(
    "If a fetch rejects, `fetchSideBySide` rejects with the same error.",
    {
      cause: "The error is caught and dropped, or nothing awaits the promise that carries it.",
      hint: "You need no `try`. An `await` throws the error, and `Promise.all` passes it on.",
    },
    async () => {
      const { outcome } = await fetchAll(["a", "broken", "c"], 2);
      assert.deepEqual(outcome, { error }, "How it ended:");
    },
  );

  stage("Slots");
  rule(
    "The first `limit` fetches start at once, and no more than that.",
    {
      cause: "Each fetch is awaited before the next one starts.",
      hint: "Move your loop into an inner async function. Call that `limit` times, and only then await.",
    },
    async () => {
      const run = await fetchAll(["a", "b", "c", "d", "e"], 3);
      const expected = { a: [0, 100], b: [0, 100], c: [0, 100], d: [100, 200], e: [100, 200] };
      because(
        () => (startedAt(0, run) > 3 ? "Too many fetches start before any has ended." : undefined),
        () => assertTimeline(run.timeline, expected, "Five pages, with a limit of 3:"),
      );
    },
  );

  rule(
    "As soon as any page arrives, the next URL takes its slot, even if an earlier page is still on its way.",
    {
      cause:
        "A free slot waits for the slow page. The URLs go in batches, or are shared out ahead.",
      hint: "Let each slot take its next URL for itself, at the moment when its own page arrives.",
    },
    async () => {
      const { timeline } = await fetchAll(["slow", "a", "b", "c", "d"], 2);
      const quick = { a: [0, 100], b: [100, 200], c: [200, 300], d: [300, 400] };
      assertTimeline(timeline, { slow: [0, 500], ...quick }, "One slow page, with a limit of 2:");
    },
  );

  rule(
    "The pages are in the order of `urls`, whatever order they arrive in.",
    {
      cause: "Pages are pushed on to the list as they arrive.",
      hint: "Keep the URL's index in a local variable before the `await`, and store the page there.",
    },
    async () => {
      const { outcome } = await fetchAll(["slow", "a", "b"], 2);
      assertOrder(outcome.value ?? [], ["page slow", "page a", "page b"], "The pages:");
    },
  );

  stage("A list that grows");
  rule(
    "`followLinks` fetches the start URL and every link that it finds. It ends only when no URL is waiting and none is in flight, and gives the number of pages.",
    {
      cause: "It ends when no URL is waiting, though a page in flight may bring more.",
      hint: "Keep the waiting URLs in a list, and keep track of the fetches in flight. Check both.",
    },
    async () => {
      const { started, outcome } = await follow(LINKS, 2);
      const expected = ["a", "b", "c", "d", "e", "home", "slow"];
      assertOrder(sorted(started), expected, "The URLs that were fetched:");
      assert.deepEqual(outcome, { value: 7 }, "How it ended:");
    },
  );

  rule(
    "No slot stands empty while a link waits, and never are more than `limit` in flight. Links start in the order in which they were found.",
    {
      cause:
        "A slot stood empty. A worker that finds no URL and returns is not there when links " +
        "arrive, and a batch waits for its slowest page.",
      hint:
        "Do without workers. Whenever a page arrives, fill every free slot. `Promise.race` waits " +
        "for the first of several promises.",
    },
    async () => {
      const { timeline, started } = await follow(LINKS, 3);
      const early = { home: [0, 100], slow: [100, 600], a: [100, 200] };
      const late = { b: [200, 300], c: [200, 300], d: [300, 400], e: [600, 700] };
      const about = "A limit of 3. Home links to slow and a; a to b, c and d; slow to e:";
      function cause() {
        if (mostInFlight(timeline) > 3) {
          return "More than `limit` were in flight. Start only as many as there are free slots.";
        }
        if (started.indexOf("d") < started.indexOf("b")) {
          return "The newest link was started first. Add at one end, and take from the other.";
        }
      }
      because(cause, () => assertTimeline(timeline, { ...early, ...late }, about));
    },
  );

  rule(
    "If a fetch rejects, `followLinks` rejects with the same error.",
    {
      cause: "Nothing passes a failed fetch on to the promise that `followLinks` gave.",
      hint: "Each fetch must be awaited by the main function, or else be given its `reject`.",
    },
    async () => {
      const { outcome } = await follow({ home: ["a", "broken", "b"] }, 2);
      assert.deepEqual(outcome, { error }, "How it ended:");
    },
  );
});
