import assert from "node:assert/strict";
import { Events } from "#engine/events";
import { HttpResponse, Request } from "#http";
import { collectStats } from "#observers/stats";
import { atDepth, depth } from "#scrape/middleware/depth";
import { assertScrapesEveryBook, crawlBookshop } from "./support/bookshop.ts";
import { collect } from "./support/pages.ts";
import { assertOrder, because, rules } from "./support/rules.ts";

const link = (path, options) => new Request(`http://shop.test${path}`, options);
const pageAt = (pageDepth) => new HttpResponse(link("/page", { meta: { depth: pageDepth } }));
const REQUEST = link("/");

function describeOutput(output) {
  if (!(output instanceof Request)) return JSON.stringify(output);
  return `${new URL(output.url).pathname} at depth ${output.meta.depth}`;
}

async function* streamOf(outputs) {
  yield* outputs;
}

/** What the middleware gives for these outputs of the page, in words. */
async function pass(page, outputs, limit = Infinity, onDrop = () => {}) {
  const stream = depth(limit, onDrop)(page, streamOf(outputs));
  because("`depth` must give a function, and that an async stream. Use `async function*`.", () =>
    assert.ok(stream?.[Symbol.asyncIterator], "The middleware gave no stream."),
  );
  return (await collect(stream)).map(describeOutput);
}

/** The stats, after each `[name, ...details]` has been reported. */
function statsAfter(...reports) {
  const events = new Events();
  const stats = collectStats(events);
  for (const report of reports) events.emit(...report);
  return stats;
}

rules("Spider middleware and signals", (stage, rule) => {
  stage("Counting the depth");
  rule(
    "`atDepth(request, depth)` gives a copy whose `meta.depth` is `depth`. The copy keeps everything else, and the original is not changed.",
    {
      cause: "Make the copy with `request.replace()`, and set the depth on that.",
      hint: "The copy has a `meta` of its own, so you can write to it.",
    },
    () => {
      const request = link("/a", { meta: { shelf: "travel" }, priority: 2 });
      const copy = atDepth(request, 3);
      because("The Request belongs to the spider, which may give it again. Change a copy.", () =>
        assert.deepEqual(request.meta, { shelf: "travel" }, "The original's `meta`:"),
      );
      assert.equal(describeOutput(copy), "/a at depth 3", "The copy:");
      assert.equal(copy.priority, 2, "The copy's priority, where the original's is 2:");
      because("`replace({ meta })` takes the place of the whole of `meta`.", () =>
        assert.deepEqual(copy.meta, { shelf: "travel", depth: 3 }, "The copy's `meta`:"),
      );
    },
  );
  rule(
    "The middleware gives each Request as such a copy, one deeper than the page. A page with no `meta.depth` counts as 0.",
    {
      cause: "Add one to `response.meta.depth`. The link's own `meta` says nothing of the page.",
      hint: "Return an `async function* (response, outputs)` that loops with `for await`, and yields what `atDepth` gives.",
    },
    async () => {
      const links = [link("/a"), link("/b")];
      const expected = ["/a at depth 5", "/b at depth 5"];
      const given = await pass(pageAt(4), links);
      const brackets =
        "The depth has not grown. Add 1, and mind the brackets: `depth ?? 0 + 1` means `depth ?? 1`.";
      because(
        () => (given[0] === "/a at depth 4" ? brackets : undefined),
        () => assertOrder(given, expected, "From a page at depth 4:"),
      );
      because("The spider's own Request was changed. Use `atDepth`.", () =>
        assert.deepEqual(links[0].meta, {}, "The `meta` of the Request that the spider gave:"),
      );
      const fromBare = await pass(new HttpResponse(REQUEST), [link("/a")]);
      because("Undefined plus one is NaN. Use `?? 0`.", () =>
        assertOrder(fromBare, ["/a at depth 1"], "From a page with no depth:"),
      );
    },
  );
  rule(
    "Items pass as they are, and all outputs keep their order.",
    {
      cause: "What is no Request must be yielded too, unchanged.",
      hint: "Ask `output instanceof Request` first.",
    },
    async () => {
      const given = await pass(pageAt(0), [{ book: 1 }, link("/a"), { book: 2 }]);
      assertOrder(given, ['{"book":1}', "/a at depth 1", '{"book":2}'], "What came out:");
    },
  );
  rule(
    "The middleware passes each output on before it reads the next.",
    {
      cause: "The outputs are collected first. Yield inside the loop that reads them.",
      hint: "One `for await`, and no array.",
    },
    async () => {
      const steps = [];
      async function* callback() {
        for (const path of ["/a", "/b"]) {
          steps.push(`read ${path}`);
          yield link(path);
        }
      }
      for await (const { url } of depth(9, () => {})(pageAt(0), callback())) {
        steps.push(`passed on ${new URL(url).pathname}`);
      }
      assertOrder(steps, ["read /a", "passed on /a", "read /b", "passed on /b"], "The steps:");
    },
  );

  stage("The limit");
  rule(
    "A Request that would be deeper than `limit` is left out. The page's items still pass.",
    {
      cause: "The limit is only for Requests. Leave out each that is too deep, and read on.",
      hint: "Compare the Request's new depth with the limit, and not the page's.",
    },
    async () => {
      const outputs = [link("/a"), { book: 1 }];
      const atLimit = await pass(pageAt(1), outputs, 2);
      because(
        "A Request at exactly the limit must pass. Leave one out only if its depth is `>` the limit.",
        () =>
          assertOrder(atLimit, ["/a at depth 2", '{"book":1}'], "From depth 1, with a limit of 2:"),
      );
      const pastLimit = await pass(pageAt(2), outputs, 2);
      assertOrder(pastLimit, ['{"book":1}'], "From depth 2, with a limit of 2:");
      const withZero = await pass(pageAt(0), outputs, 0);
      because("0 is a limit like any other. No limit is `Infinity`.", () =>
        assertOrder(withZero, ['{"book":1}'], "From depth 0, with a limit of 0:"),
      );
    },
  );
  rule(
    "For each Request that is left out, `onDrop` is called with its copy at the new depth, and with `response.request`.",
    {
      cause: "Call `onDrop(copy, response.request)` once for each Request that is too deep.",
      hint: "Make the copy before you compare, so that both branches have it.",
    },
    async () => {
      const drops = [];
      const onDrop = (...both) => drops.push(both.map(describeOutput).join(", from "));
      await pass(pageAt(1), [link("/kept")], 2, onDrop);
      await pass(pageAt(2), [link("/a"), { book: 1 }, link("/b")], 2, onDrop);
      const expected = ["/a", "/b"].map((path) => `${path} at depth 3, from /page at depth 2`);
      assertOrder(drops, expected, "The calls of `onDrop`:");
    },
  );

  stage("Listening");
  rule(
    "`collectStats` gives new stats, with every count at 0, both tables empty, and no `reason`.",
    {
      cause: "Each field of Stats but `reason` needs a first value.",
      hint: "Write the object out inside the function, so that each crawl has its own.",
    },
    () => {
      const { reason, ...rest } = statsAfter();
      const counts = { scheduled: 0, responses: 0, redirects: 0, leftOver: 0, items: 0, errors: 0 };
      assert.deepEqual(
        rest,
        { ...counts, cacheHits: 0, errorsByCause: {}, drops: {} },
        "The stats:",
      );
      assert.equal(reason, undefined, "`reason`:");
      because("The object is shared by all crawls. Make it inside `collectStats`.", () =>
        assert.ok(statsAfter().drops !== rest.drops, "Two calls gave the same `drops`."),
      );
    },
  );
  rule(
    "Each of the events `scheduled`, `response`, `item` and `cacheHit` adds one to its count: `scheduled`, `responses`, `items` or `cacheHits`.",
    {
      cause: "A listener must change the very object that `collectStats` returned.",
      hint: "`events.on(name, listener)`. The names of these events have no final s.",
    },
    () => {
      const times = { scheduled: 4, response: 3, item: 2, cacheHit: 1 };
      const reports = Object.entries(times).flatMap(([name, count]) =>
        Array.from({ length: count }, () => [name, REQUEST]),
      );
      const { scheduled, responses, items, cacheHits } = statsAfter(...reports);
      const expected = { scheduled: 4, responses: 3, items: 2, cacheHits: 1 };
      assert.deepEqual({ scheduled, responses, items, cacheHits }, expected, "The counts:");
    },
  );
  rule(
    "`redirects` counts the tries that were redirected, and no others.",
    {
      cause: "Every try ends in `slotFreed`. Only a Request as its outcome means a redirect.",
      hint: "Listen to `slotFreed`. The outcome is the listener's third argument.",
    },
    () => {
      const outcomes = [link("/new"), pageAt(0), new Error("HTTP status 503"), link("/newer")];
      const stats = statsAfter(...outcomes.map((outcome) => ["slotFreed", REQUEST, 0, outcome]));
      assert.equal(
        stats.redirects,
        2,
        "After tries that ended in two Requests, a page and an Error:",
      );
      because(
        "A page is counted when it reaches its callback, by the event `response` alone.",
        () =>
          assert.equal(stats.responses, 0, "`responses`, before any page has reached a callback:"),
      );
    },
  );
  rule(
    "`errors` counts what has failed for good, and `errorsByCause` does so for each cause. `drops` counts, by cause, what was turned away. Neither a drop nor a try that is repeated is an error.",
    {
      cause:
        "The events are `failed` and `dropped`. A cause's count is undefined at first, so begin from `?? 0`.",
      hint: "The cause is the second argument of both listeners.",
    },
    () => {
      const repeated = statsAfter(["slotFreed", REQUEST, 0, new Error("HTTP status 503")]);
      because("A try that ends in an Error may be repeated. Only `failed` is final.", () =>
        assert.equal(repeated.errors, 0, "`errors`, after one try that will be repeated:"),
      );
      const failures = ["timeout", "spider", "timeout"].map((cause) => ["failed", REQUEST, cause]);
      const drops = ["depth", "depth", "offsite"].map((cause) => ["dropped", REQUEST, cause]);
      const stats = statsAfter(...failures, ...drops);
      assert.deepEqual(stats.errorsByCause, { timeout: 2, spider: 1 }, "`errorsByCause`:");
      assert.deepEqual(stats.drops, { depth: 2, offsite: 1 }, "`drops`:");
      because("Each `failed` counts in `errors`, and no `dropped` does.", () =>
        assert.equal(stats.errors, 3, "`errors`, after three failures and three drops:"),
      );
    },
  );
  rule(
    "When the crawl is over, the stats have its `reason` and `leftOver`.",
    {
      cause: "The two details of `closed` go into the stats as they are.",
      hint: "The listener gets `(reason, leftOver)`, with no request in front.",
    },
    () => {
      const { reason, leftOver } = statsAfter(["closed", "stopped", 7]);
      assert.deepEqual({ reason, leftOver }, { reason: "stopped", leftOver: 7 }, "The stats:");
    },
  );
  rule(
    "With your file, the finished crawler scrapes every book of the practice site, and goes no deeper than a `depthLimit`.",
    {
      cause: "The limit is `Infinity` unless it is set, and start requests go through `atDepth`.",
      hint: "`npm run mine 21` runs four small crawls. Compare them with the lesson's.",
    },
    async () => {
      await assertScrapesEveryBook();
      const { requests } = await crawlBookshop({ depthLimit: 1 });
      const depths = [...new Set(requests.map(({ meta }) => meta.depth))];
      assert.deepEqual(depths, [0, 1], "The depths that were queued, with a limit of 1:");
    },
  );
});
