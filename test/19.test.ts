import assert from "node:assert/strict";
import { isBuiltin } from "node:module";
import { setTimeout as pause } from "node:timers/promises";
import { Site } from "../lessons/support/exercises/19/site.ts";
import { hostOnLoopback } from "../lessons/support/hosting.ts";
import { pathOf } from "../lessons/support/practice.ts";
import { BOOKS } from "../lessons/support/site/books.ts";
import { createSite } from "../lessons/support/site/site.ts";
import * as engine from "../lessons/support/solutions/19.ts";
import { runWithin, waitFor } from "./support/deadline.ts";
import { throwing } from "./support/observe.ts";
import { importsOf, runProgram } from "./support/program.ts";
import { assertOrder, because, rules } from "./support/rules.ts";
import { withServer } from "./support/server.ts";

/** How many ms to watch for something that must not happen. A slow computer can only miss it. */
const A_WHILE = 200;
/** How many ms a crawl may take to end once its last page is parsed, when no download is left. */
const TIME_TO_END = 2000;
const NEVER_ENDED =
  "Every page was parsed, but the crawl never ended. If you have a loop by now, does each " +
  "request end by freeing its slot and asking for a step? Does the close deferred stop the loop?";
const CLOSED_EARLY =
  "The promise resolved while a download was still under way. An empty queue is not the end: " +
  "every download must be over too.";

const error = new Error("Thrown on purpose");
const linksTo = (...hrefs) => hrefs.map((href) => `<a href="${href}">link</a>`).join("\n");
const numbered = (start, count) => Array.from({ length: count }, (_, index) => start + (index + 1));
const sorted = (paths) => paths.toSorted((one, other) => one.localeCompare(other));
const withStatus = (status, headers) => (reply) => reply.writeHead(status, headers).end();
const redirectTo = (location) => withStatus(302, { location });

/** The practice site at twenty times its speed, since a learner waits for the check. */
function serveQuickSite() {
  const site = createSite();
  function quickSite(...request) {
    const reply = site(...request);
    return { ...reply, latency: reply.latency / 20 };
  }
  return hostOnLoopback(quickSite, 0);
}

/** Serves these pages while `use` runs. `start` begins a crawl of them, and `crawl` sees one out. */
function withSite(pages, use) {
  const site = new Site(pages);
  return withServer(site.handle.bind(site), (origin) => {
    const start = (paths, spider) => startCrawl(site, origin, paths, spider);
    return use({ site, origin, start, crawl: (paths, spider) => start(paths, spider).end() });
  });
}

/**
 * Unless `spider` has its own, `parse` follows every link. `parsed` gets the path of each page that
 * it reads, `failed` each path given to `onError`, and `log` those calls and `onClose` in order.
 */
function startCrawl(site, origin, paths, spider = {}) {
  const run = { parsed: [], items: [], failed: [], errors: [], log: [] };
  let answeredAtEnd;

  const crawling = engine.crawl({
    startUrls: paths.map((path) => origin + path),
    parse(response) {
      run.parsed.push(pathOf(response.url));
      run.log.push("parse");
      return response.links.map((link) => response.follow(link));
    },
    onItem: (item) => run.items.push(item),
    onError(url, thrown) {
      run.failed.push(pathOf(String(url)));
      run.errors.push(thrown);
    },
    onClose: () => run.log.push("onClose"),
    ...spider,
  });
  because("`crawl` does not return a promise. Make it an async function.", () =>
    assert.equal(typeof crawling?.then, "function", "The type of `crawl(spider).then`:"),
  );
  const ended = Promise.resolve(crawling).then(() => {
    answeredAtEnd = site.answered;
    run.log.push("the promise resolves");
  });
  // A rejection is thrown from `end` or `untilHolding`.
  ended.catch(() => {});

  const askedSoFar = () => `The server was asked for: ${site.asked.join(", ") || "nothing"}.`;

  run.end = async () => {
    await waitFor(() => `the promise that \`crawl\` gave. ${askedSoFar()}`, ended);
    return run;
  };

  run.untilHolding = async (count) => {
    const what = () => `${count} downloads at once. The server is holding ${site.held.size}.`;
    await waitFor(what, Promise.race([site.untilHolding(count), ended]));
    const problem = "The promise resolved before the server had sent every page.";
    because(CLOSED_EARLY, () => assert.ok(answeredAtEnd === undefined, problem));
  };

  /** Runs `check`. If it fails, this looks for the two causes that can break any rule. */
  run.check = async (check) => {
    try {
      check();
    } catch (failure) {
      await pause(3 * A_WHILE);
      because(() => {
        if (site.answered > answeredAtEnd) return CLOSED_EARLY;
        const bug = run.errors.find(
          (one) => one instanceof TypeError || one instanceof ReferenceError,
        );
        return (
          bug && `\`onError\` was given this, which may be a slip in your code: ${String(bug)}`
        );
      }, throwing(failure));
    }
  };

  run.assertPaths = (actual, expected, about) =>
    run.check(() => assertOrder(sorted(actual), sorted(expected), about));

  return run;
}

/** A callback that gives one item, which says who read which page. */
const readAs = (name) => (response) => ({ read: `${name} ${pathOf(response.url)}` });
const readingsOf = (run) => run.items.map((item) => item?.read ?? "(not an item)");

rules("From a blank file", (stage, rule) => {
  stage("One page");

  rule(
    "The file exports a function `crawl`, and imports only Node's own modules, `node-fetch` and `htmlparser2`.",
    {
      cause: "The file has no `export` of a function called `crawl`.",
      hint: "Begin with the contract's types, and an async function `crawl` that does nothing.",
    },
    () => {
      assert.equal(typeof engine.crawl, "function", "The type of the export `crawl`:");
      const isAllowed = (name) => isBuiltin(name) || ["node-fetch", "htmlparser2"].includes(name);
      const others = importsOf("lessons/support/solutions/19.ts").filter((one) => !isAllowed(one));
      because("This time every part is yours. Write it, or copy it, into this one file.", () =>
        assert.deepEqual(others, [], "The imports that are not allowed:"),
      );
    },
  );

  rule(
    "Each start URL is downloaded, and `parse` gets a response with its `url` and `text`. Then the promise that `crawl` gave resolves.",
    {
      cause:
        "`parse` is not called with each page. " +
        "If you have a loop by now, does adding a call wake it from its sleep?",
      hint: "For now a `for` loop will do: await `fetch`, await the reply's `text()`, call `spider.parse`.",
    },
    () =>
      withSite({ "/a": "Emma", "/b": "Éothen" }, async ({ start }) => {
        const pages = [];
        let onBothParsed;
        const bothParsed = new Promise((resolve) => (onBothParsed = resolve));
        function parse({ url, text }) {
          pages.push(`${pathOf(String(url))} ${text}`);
          if (pages.length === 2) onBothParsed();
        }
        const run = start(["/a", "/b"], { parse });
        const ending = run.end();
        await Promise.race([bothParsed, ending]);
        // A rejection is no hang, and is thrown below without this cause.
        await because(NEVER_ENDED, () => runWithin(TIME_TO_END, () => ending.catch(() => {})));
        await ending;
        await run.assertPaths(
          pages,
          ["/a Emma", "/b Éothen"],
          "Each `url` and `text` that `parse` got:",
        );
      }),
  );

  rule(
    "A callback may give nothing, one item, an array or a generator. Each item goes to `onItem`, in order.",
    {
      cause: "One of the four forms is not read. Only an array and a generator can be looped over.",
      hint: "Turn `undefined` into `[]`. Then `Symbol.iterator in result` tells many outputs from one.",
    },
    () =>
      withSite({}, async ({ crawl }) => {
        const books = [{ title: "Emma" }, { title: "Kim" }];
        function* generate() {
          yield* books;
        }
        const forms = [
          { form: "nothing", parse: () => {}, expected: [] },
          { form: "one item", parse: () => books[0], expected: [books[0]] },
          { form: "an array", parse: () => books, expected: books },
          { form: "a generator", parse: generate, expected: books },
        ];
        for (const [index, { form, parse, expected }] of forms.entries()) {
          const run = await crawl([`/${index}`], { parse });
          await run.check(() => {
            assert.deepEqual(run.items, expected, `The items, when \`parse\` gives ${form}:`);
            assert.deepEqual(run.errors, [], `The errors, when \`parse\` gives ${form}:`);
          });
        }
      }),
  );

  stage("Links");

  rule(
    "`response.links` holds the absolute URL of each `<a href>`, with or without its `#fragment`, in the page's order. It leaves out what is not an http or https URL.",
    {
      cause: "A relative href is not resolved against the page's URL, or something else is let in.",
      hint: "`URL.parse(href, pageUrl)` gives a URL or null. Look at its `protocol`. An `<a>` may have no href.",
    },
    () => {
      const hrefs = ["kim", "/news?a=1&amp;b=2", "mailto:shop@books.test", "http://[", "../up"];
      const page = `<link href="/style.css"><a name="top">Top</a>${linksTo(...hrefs)}`;
      return withSite({ "/book/emma": page }, async ({ crawl, origin }) => {
        let links = [];
        const parse = (response) => void (links = response.links ?? []);
        const run = await crawl(["/book/emma"], { parse });
        const expected = ["/book/kim", "/news?a=1&b=2", "/up"].map((path) => origin + path);
        await run.check(() => assertOrder(links, expected, "`response.links`:"));
      });
    },
  );

  rule(
    "When a callback gives `response.follow(href)`, that page is downloaded and goes to `parse`. The href may be relative.",
    {
      cause: "The request is not queued, or its href is not resolved against the page's URL.",
      hint: "Make Request a class, so that `instanceof` tells one from an item. Keep going until the queue is empty.",
    },
    () =>
      withSite({}, async ({ crawl, site }) => {
        const nextOf = { "/shelf/1": "2", "/shelf/2": "/last" };
        const parsed = [];
        function parse(response) {
          const path = pathOf(response.url);
          parsed.push(path);
          if (path in nextOf) return response.follow(nextOf[path]);
        }
        const run = await crawl(["/shelf/1"], { parse });
        because("A request went to `onItem`. Tell the two apart with `instanceof`.", () =>
          assert.equal(run.items.length, 0, "The number of items:"),
        );
        const isUnread = site.asked.includes("/shelf/2") && !parsed.includes("/shelf/2");
        because("A request that names no callback must fall back to `spider.parse`.", () =>
          assert.ok(!isUnread, "/shelf/2 was downloaded, but `parse` never got it."),
        );
        await run.assertPaths(
          parsed,
          ["/shelf/1", "/shelf/2", "/last"],
          "The pages that `parse` got:",
        );
      }),
  );

  rule(
    "The page of `response.follow(href, callback)` goes to that callback instead. A callback may mix requests and items.",
    {
      cause: "The request does not remember its callback, or not every output is looked at.",
      hint: "Keep the callback in the Request, beside the URL.",
    },
    () =>
      withSite({}, async ({ crawl }) => {
        function* parse(response) {
          if (pathOf(response.url) === "/") yield response.follow("/emma", readAs("parseBook"));
          yield readAs("parse")(response);
        }
        const run = await crawl(["/"], { parse });
        await run.assertPaths(
          readingsOf(run),
          ["parse /", "parseBook /emma"],
          "Who read which page:",
        );
      }),
  );

  rule(
    "Redirects are followed. `response.url` is where they ended, and links are resolved against that.",
    {
      cause: "The response is given the request's URL.",
      hint: "node-fetch follows redirects for you, and its `reply.url` is the last URL.",
    },
    () =>
      withSite({ "/old": redirectTo("/new/a"), "/new/a": linksTo("b") }, async ({ crawl }) => {
        const run = await crawl(["/old"]);
        await run.assertPaths(run.parsed, ["/new/a", "/new/b"], "Each `url` that `parse` got:");
      }),
  );

  stage("Five at a time");

  rule(
    "When enough requests are waiting, five downloads are under way at once, and never six. That holds for links and for start URLs.",
    {
      cause:
        "The engine waits for one download before it starts the next, or starts only one a step.",
      hint: "Write the step: while a slot is free and a request is waiting, start it, and do not await it.",
    },
    async () => {
      const paths = numbered("/held/", 8);
      for (const starts of [["/"], paths]) {
        await withSite({ "/": linksTo(...paths) }, async ({ start, site }) => {
          const run = start(starts);
          await run.untilHolding(5);
          await pause(A_WHILE);
          because("Nothing limits them to five. Take the slot before the download begins.", () =>
            assert.equal(site.held.size, 5, "The downloads under way, with 8 requests to make:"),
          );
          site.releaseAll();
          await run.end();
          await run.assertPaths(
            run.parsed,
            [...new Set([...starts, ...paths])],
            "The pages that `parse` got:",
          );
        });
      }
    },
  );

  rule(
    "As soon as one request is over, the link that has waited longest takes its slot, while the other four go on.",
    {
      cause:
        "The engine waits for a whole batch of five, or a freed slot does not bring a new step.",
      hint: "End every request by freeing its slot and asking for a step.",
    },
    () =>
      withSite({ "/": linksTo(...numbered("/held/", 8)) }, async ({ start, site }) => {
        const run = start(["/"]);
        for (const count of [5, 6, 7]) {
          await run.untilHolding(5);
          const asked = sorted(site.asked.slice(1));
          because(
            "The request that is taken is not the oldest. Add at one end, take at the other.",
            () => assertOrder(asked, numbered("/held/", count), "The links asked for so far:"),
          );
          site.release(`/held/${count - 3}`);
        }
        site.releaseAll();
        await run.end();
      }),
  );

  stage("Failures");

  rule(
    "A reply with a status of 400 or more goes to `onError`, with the request's URL and an Error, and to no callback. The crawl still ends.",
    {
      cause:
        "If the crawl hangs, the failed request still holds its slot, or did not ask for a step. " +
        "If it rejects, nothing handles the failure.",
      hint: "Let the download throw. After the callback add an errback, and after that the handler that frees the slot.",
    },
    () =>
      withSite({ "/gone": withStatus(404), "/broken": withStatus(500) }, async ({ crawl }) => {
        const run = await crawl(["/gone", "/broken", "/fine"]);
        because("node-fetch does not reject on an error status. Look at `reply.ok`.", () =>
          assert.deepEqual(
            run.parsed.filter((path) => path !== "/fine"),
            [],
            "The error pages that `parse` got:",
          ),
        );
        because("`onError` is not called once for each failure, with the URL first.", () => {
          assertOrder(sorted(run.failed), ["/broken", "/gone"], "What `onError` was told of:");
          assert.ok(
            run.errors.every((one) => one instanceof Error),
            "It should get an Error.",
          );
        });
        await run.assertPaths(run.parsed, ["/fine"], "The pages that `parse` got:");
      }),
  );

  rule(
    "A connection that breaks, before the reply or in the middle of it, goes to `onError` too. However many fail, the other pages are still crawled.",
    {
      cause: "A rejection of `fetch`, or of reading the body, is not handled or keeps its slot.",
      hint: "Put `fetch` and the reading of the body in one async function, so that both fail in one way.",
    },
    () => {
      const cut = (reply) => reply.destroy();
      const cutLater = (reply) =>
        reply.writeHead(200, { "content-length": 99 }).write("<p>", () => cut(reply));
      const paths = numbered("/cut/", 6);
      const pages = Object.fromEntries(
        paths.map((path, index) => [path, index % 2 ? cut : cutLater]),
      );
      return withSite(pages, async ({ crawl }) => {
        const run = await crawl([...paths, "/fine"]);
        assertOrder(sorted(run.failed), paths, "What `onError` was told of:");
        assertOrder(run.parsed, ["/fine"], "The pages that `parse` got:");
      });
    },
  );

  rule(
    "If a callback throws, `onError` gets that error. What it had yielded is kept, and the crawl goes on.",
    {
      cause:
        "The callback runs where no errback or `catch` covers it, so its slot or its step is lost.",
      hint: "A generator's body runs while you loop over it, so the loop too must come before the errback.",
    },
    () =>
      withSite({}, async ({ crawl }) => {
        function* parse(response) {
          yield readAs("parse")(response);
          yield response.follow("/next", throwing(error));
          throw error;
        }
        const run = await crawl(["/"], { parse });
        because(
          "The outputs are gathered first, so a throw loses them. Send each on as it comes.",
          () => assertOrder(readingsOf(run), ["parse /"], "The items:"),
        );
        await run.assertPaths(run.failed, ["/", "/next"], "What `onError` was told of:");
        assert.deepEqual(run.errors, [error, error], "The errors that it was given:");
      }),
  );

  rule(
    "A download that takes more than `spider.timeout` ms, body included, is given up and goes to `onError`.",
    {
      cause: "node-fetch waits for ever, unless it is given a `signal` that aborts.",
      hint: "Make a new `AbortSignal.timeout(ms)` for each download.",
    },
    () =>
      withSite({ "/endless": (reply) => reply.write("<p>") }, async ({ crawl }) => {
        const run = await crawl(["/held", "/endless"], { timeout: 200 });
        assertOrder(sorted(run.failed), ["/endless", "/held"], "What `onError` was told of:");
      }),
  );

  stage("Closing once");

  rule(
    "The crawl stays open while any download is under way, even if the queue is empty.",
    {
      cause: "The step closes when the queue is empty, without looking at the slots.",
      hint: "A page that has yet to arrive may hold more links. Close only when the slots are empty too.",
    },
    () =>
      withSite({ "/held": linksTo("/late") }, async ({ start, site }) => {
        const run = start(["/held", "/quick"]);
        await run.untilHolding(1);
        await pause(A_WHILE);
        const endings = run.log.filter((entry) => entry !== "parse");
        assert.deepEqual(endings, [], "What had happened while the server held a page:");
        site.releaseAll();
        await run.end();
        await run.assertPaths(
          run.parsed,
          ["/quick", "/held", "/late"],
          "The pages that `parse` got:",
        );
      }),
  );

  rule(
    "`onClose` is called exactly once, after the last callback and before the promise resolves, even if five pages arrive together.",
    {
      cause: "`onClose` is not called, or not at that moment.",
      hint: "Make `onClose` a handler of the close deferred, and stop the loop there too. If your loop can run another step after that, fire it only if it has not fired.",
    },
    () =>
      withSite({}, async ({ start, site }) => {
        const run = start(numbered("/held/", 5));
        await run.untilHolding(5);
        site.releaseAll();
        await run.end();
        await pause(A_WHILE);
        const expected = [...Array(5).fill("parse"), "onClose", "the promise resolves"];
        const isRepeated = run.log.indexOf("onClose") !== run.log.lastIndexOf("onClose");
        because(
          () =>
            isRepeated ? "Several steps found nothing left, and each of them closed." : undefined,
          () => assertOrder(run.log, expected, "What happened:"),
        );
      }),
  );

  rule(
    "With no start URLs, the crawl closes all the same.",
    {
      cause: "Only the end of a request looks for the end of the crawl, and here there is none.",
      hint: "Begin the crawl by asking for a step, and let the step decide.",
    },
    () =>
      withSite({}, async ({ crawl }) => {
        const { log } = await crawl([]);
        assertOrder(log, ["onClose", "the promise resolves"], "What happened:");
      }),
  );

  rule(
    "Once the crawl is over, a program that ran it ends by itself.",
    {
      cause: "A timer is still set, or the loop is still turning.",
      hint: "Stop the loop at the close, and clear any `setTimeout` of yours. `AbortSignal.timeout` needs no clearing.",
      deadline: 30_000,
    },
    () =>
      withSite({}, async ({ origin }) => {
        const program = "lessons/support/exercises/19/one-crawl.ts";
        const { stdout } = await runProgram(program, [origin], { timeout: 25_000 });
        assertOrder(stdout.trim().split("\n"), ["The crawl is over"], "What the program printed:");
      }),
  );

  stage("Cycles");

  rule(
    "A link is not followed if its URL has been queued or downloaded before, so a crawl of pages that link to each other ends.",
    {
      cause:
        "URLs are not remembered, or only once they arrive. Remember each as it enters the queue.",
      hint: "Keep a Set of URLs, and let every request reach the queue through one function that looks in it.",
    },
    () => {
      const pages = {
        "/": linksTo("/a", "/b", "/a"),
        "/a": linksTo("/", "/b"),
        "/b": linksTo("/a"),
      };
      return withSite(pages, async ({ crawl, site }) => {
        await crawl(["/"]);
        const counts = {};
        for (const path of site.asked) counts[path] = (counts[path] ?? 0) + 1;
        const isOnlyStart = sorted(site.asked).join() === "/,/,/a,/b";
        because(
          () => (isOnlyStart ? "The start URL was not remembered." : undefined),
          () =>
            assert.deepEqual(
              counts,
              { "/": 1, "/a": 1, "/b": 1 },
              "How often each page was downloaded:",
            ),
        );
      });
    },
  );

  rule(
    "URLs that differ only in their `#fragment` are the same page. URLs with different queries are not.",
    {
      cause: "The filter remembers too much of the URL, or too little.",
      hint: "Remember the URL with its `hash` emptied, and the rest as it is.",
    },
    () =>
      withSite({ "/": linksTo("/a#top", "/a", "#end", "/a?page=2") }, async ({ crawl, site }) => {
        await crawl(["/"]);
        assertOrder(sorted(site.asked), ["/", "/a", "/a?page=2"], "The downloads:");
      }),
  );

  rule(
    "Two crawls at the same time share nothing: each has its own loop, queue, slots and memory of URLs.",
    {
      cause: "Some state is declared at the top of the file, where every crawl gets the same one.",
      hint: "Make all of it inside `crawl`, or in an object that `crawl` makes.",
    },
    () =>
      withSite({ "/": linksTo("/a", "/b") }, async ({ crawl }) => {
        for (const run of await Promise.all([crawl(["/"]), crawl(["/"])])) {
          assertOrder(sorted(run.parsed), ["/", "/a", "/b"], "The pages that one of them read:");
        }
      }),
  );

  stage("Rules");

  rule(
    "On a start page, each link whose URL matches a rule's `allow` is followed, and its page goes to that rule's `callback`. The spider need not have a `parse`.",
    {
      cause:
        "The rules are not applied to the start page, or a link that matches none is followed.",
      hint: "After a start page's callback, if it has one, go through `response.links` and make a Request for each match.",
    },
    () =>
      withSite({ "/": linksTo("/book/emma", "/news", "/book/kim") }, async ({ crawl, site }) => {
        const bookRule = { allow: /\/book\//, callback: readAs("parseBook") };
        const run = await crawl(["/"], { parse: undefined, rules: [bookRule] });
        const expected = ["parseBook /book/emma", "parseBook /book/kim"];
        await run.assertPaths(readingsOf(run), expected, "Who read which page:");
        await run.assertPaths(site.asked, ["/", "/book/emma", "/book/kim"], "The downloads:");
        await run.check(() => assert.deepEqual(run.failed, [], "What `onError` was told of:"));
      }),
  );

  rule(
    "The rules apply again to a linked page if its rule says `follow: true`, and not if it says `follow: false`. If the rule does not say, they apply only if it has no callback. They never apply to a page from `response.follow`.",
    {
      cause: "The request does not remember whether its rule follows, or the default is wrong.",
      hint: "Keep a flag in the Request. It is true for a start URL, false for `response.follow`, and comes from the rule for a rule's link.",
    },
    async () => {
      const callback = () => {};
      const cases = [
        { words: "only `allow`", options: {}, follows: true },
        { words: "a callback", options: { callback }, follows: false },
        {
          words: "a callback and `follow: true`",
          options: { callback, follow: true },
          follows: true,
        },
        { words: "`follow: false`", options: { follow: false }, follows: false },
      ];
      for (const { words, options, follows } of cases) {
        const pages = { "/": linksTo("/shelf/1"), "/shelf/1": linksTo("/shelf/2") };
        await withSite(pages, async ({ crawl, site }) => {
          await crawl(["/"], { parse: undefined, rules: [{ allow: /shelf/, ...options }] });
          const expected = ["/", ...numbered("/shelf/", follows ? 2 : 1)];
          assertOrder(site.asked, expected, `The downloads, for a rule with ${words}:`);
        });
      }
      await withSite({ "/news": linksTo("/shelf/1") }, async ({ crawl, site }) => {
        const parse = (response) => response.follow("/news", callback);
        await crawl(["/"], { parse, rules: [{ allow: /shelf/ }] });
        because("A Request from `follow` must say that the rules do not apply to its page.", () =>
          assertOrder(site.asked, ["/", "/news"], "The downloads, when `parse` follows /news:"),
        );
      });
    },
  );

  rule(
    "The first rule that matches a link takes it. If that rule has no callback, nobody reads the page, not even `parse`.",
    {
      cause: "A later rule gets the link, or a rule with no callback falls back to `parse`.",
      hint: "`find` gives the first rule that matches. In place of a missing callback, use one that does nothing.",
    },
    () =>
      withSite({ "/": linksTo("/shelf/1", "/book/emma") }, async ({ crawl }) => {
        const spiderRules = [
          { allow: /shelf/ },
          { allow: /book/, callback: readAs("second") },
          { allow: /./, callback: readAs("third") },
        ];
        const run = await crawl(["/"], { parse: readAs("parse"), rules: spiderRules });
        await run.assertPaths(
          readingsOf(run),
          ["parse /", "second /book/emma"],
          "Who read which page:",
        );
      }),
  );

  rule(
    "With two rules, your engine scrapes each book of the practice site once, but for the two that need a retry or a cookie.",
    {
      cause: "The parts work one by one, but a page is lost or read twice when they work together.",
      hint: "`npm run mine 19` runs the same crawl on your file, and prints every book and failure.",
      deadline: 15_000,
    },
    async () => {
      const callback = (response) => ({ slug: response.url.split("/").at(-1) });
      const spiderRules = [{ allow: /\/category\// }, { allow: /\/book\//, callback }];
      const spider = { parse: undefined, rules: spiderRules };
      const run = await startCrawl(new Site({}), await serveQuickSite(), ["/"], spider).end();
      const plainSlugsOf = (books) =>
        sorted(books.map(({ slug }) => slug).filter((slug) => !/^(candle|opticks)$/.test(slug)));
      assertOrder(plainSlugsOf(run.items), plainSlugsOf(BOOKS), "The books:");
    },
  );

  stage("Hardening");

  rule(
    "`text` is decoded by the charset in the Content-Type header, or else in a `<meta charset>`, or else as UTF-8.",
    {
      harder: true,
      cause: "The reply's `text()` always reads UTF-8.",
      hint: "Take the bytes from `arrayBuffer()`. Read the first 1,024 as latin1 to find the `<meta>`, and then use a `TextDecoder`.",
    },
    () => {
      const inGbk = (head, type) => (reply) => {
        reply.setHeader("content-type", type);
        reply.end(Buffer.concat([Buffer.from(head), Buffer.from("cef7d3cebcc7", "hex")]));
      };
      const pages = {
        "/header": inGbk('<meta charset="utf-8">', "text/html; charset=gbk"),
        "/meta": inGbk('<meta charset="gbk">', "text/html"),
      };
      return withSite(pages, async ({ crawl }) => {
        const parse = ({ url, text }) => ({ read: `${pathOf(url)} ${text.split(">").at(-1)}` });
        const run = await crawl(Object.keys(pages), { parse });
        assertOrder(sorted(readingsOf(run)), ["/header 西游记", "/meta 西游记"], "The texts:");
      });
    },
  );

  rule(
    "If a start page's callback throws, the rules are still applied to its links.",
    {
      harder: true,
      cause: "The throw skips the code that applies the rules.",
      hint: "Apply them in a `finally`.",
    },
    () =>
      withSite({ "/": linksTo("/shelf") }, async ({ crawl, site }) => {
        await crawl(["/"], { parse: throwing(error), rules: [{ allow: /shelf/ }] });
        assertOrder(site.asked, ["/", "/shelf"], "The downloads:");
      }),
  );

  rule(
    "A page that is reached by a redirect counts as seen, so that no callback gets it twice.",
    {
      harder: true,
      cause: "The filter knows only the URLs that were asked for, and not where they led.",
      hint: "When `response.url` is not the request's, put that through the filter before you call the callback.",
    },
    () => {
      const pages = { "/a": redirectTo("/new"), "/b": redirectTo("/new"), "/new": linksTo("/new") };
      return withSite(pages, async ({ crawl }) => {
        const run = await crawl(["/a", "/b"]);
        assertOrder(run.parsed, ["/new"], "The pages that `parse` got:");
      });
    },
  );

  rule(
    "A start URL or a followed href that is no http or https URL goes to `onError`, and the others are still crawled.",
    {
      harder: true,
      cause: "`new URL` throws where nothing handles it, or in the middle of a callback.",
      hint: "`URL.parse` gives null instead of throwing. Keep the bad text as the request's URL, and let its download fail.",
    },
    () =>
      withSite({}, async ({ crawl, origin }) => {
        const hrefs = ["mailto:shop@books.test", "http://[", "/fine"];
        const parse = (response) => hrefs.map((href) => response.follow(href, readAs("read")));
        const run = await crawl([], { startUrls: ["/no-host", `${origin}/`], parse });
        assertOrder(readingsOf(run), ["read /fine"], "Who read which page:");
        assert.equal(run.failed.length, 3, "The calls of `onError`, for three bad URLs:");
      }),
  );

  rule(
    "`startUrls` may be a long generator. Only a few URLs are read from it beyond those that have been given a slot.",
    {
      harder: true,
      cause: "Every start URL is put in the queue before the first download.",
      hint: "Keep the iterator, and call its `next()` only when a slot is free and the queue is empty.",
    },
    () =>
      withSite({}, async ({ start, site, origin }) => {
        let read = 0;
        function* generate() {
          for (const path of numbered("/held/", 40)) {
            read += 1;
            yield origin + path;
          }
        }
        const run = start([], { startUrls: generate() });
        await run.untilHolding(5);
        assert.ok(read <= 15, `With five downloads under way, ${read} start URLs had been read.`);
        site.releaseAll();
        await run.end();
        assert.equal(run.parsed.length, 40, "The pages that `parse` got, of 40:");
      }),
  );
});
