import assert from "node:assert/strict";
import { trailTo } from "#cli/replay/model/story";
import { DropItem, LinkExtractor, Request, Rule } from "crazy-scrapy";
import { suite } from "../support/suite.ts";
import { linksTo, movedTo, ruleFor, SHOP, spiderAt, spiderWithRules, web } from "./crawls.ts";
import { replayOf } from "./reading.ts";

const parseBook = () => ({ title: "Emma", price: undefined });

suite("Why did my spider miss this page?", (test) => {
  test("each option of a rule is named when it leaves a link out", async () => {
    const cases = {
      "does not match allow: /book/": { allow: /book/ },
      'matches deny: ["x", /a$/]': { allow: /a/, deny: ["x", /a$/] },
      'is outside allowDomains: "b.test"': { allowDomains: "b.test" },
      'is in denyDomains: "shop.test"': { denyDomains: "shop.test" },
      'stands outside restrictCss: "main"': { restrictCss: "main" },
      "has a text that does not match restrictText: /next/": { restrictText: /next/ },
      "ends in one of the default denyExtensions": {},
      'is not found by tags: "area"': { tags: "area" },
      'is not found by attrs: "src"': { attrs: "src" },
    };
    for (const [words, options] of Object.entries(cases)) {
      const path = words.includes("Extensions") ? "/a.pdf" : "/a";
      const replay = await replayOf(
        spiderWithRules([ruleFor(options)]),
        web({ "/": linksTo(path) }),
      );
      const start = "Not followed: / links to it, but it was never asked for. No rule took it.";
      assert.equal(replay.verdict(path), `${start} For rules[0] it ${words}.`);
    }
  });

  test("a hook, a rule that does not follow, and followLinks are told from the patterns", async () => {
    const pages = { "/": linksTo("/book/1"), "/book/1": linksTo("/book/2") };
    const verdictOn = async (path, options, settings) => {
      const spider = spiderWithRules([ruleFor({ allow: /book/ }, options)]);
      return (await replayOf(spider, { ...web(pages), ...settings })).verdict(path);
    };
    assert.match(
      await verdictOn("/book/1", { processRequest() {} }),
      /it was processLinks, processR/,
    );
    assert.match(
      await verdictOn("/book/2", { callback: parseBook }),
      /\/book\/1 links to it.* rules\[0\] \(allow: \/book\/, callback parseBook\), whose follow is false/,
    );
    assert.match(await verdictOn("/book/1", {}, { followLinks: false }), /followLinks.* is false/);
  });

  test("a page that a broad rule took before a narrow one names that rule", async () => {
    const rules = [ruleFor({}), ruleFor({ allow: /book/ }, { callback: parseBook })];
    const replay = await replayOf(
      spiderWithRules(rules),
      web({ "/": linksTo("/book"), "/book": "" }),
    );
    assert.match(
      replay.verdict("/book"),
      /^Fetched, no item: .* first rule .* rules\[0\] \(no callback\)/,
    );
  });

  test("a callback that did not ask for a link is named, and so is one that threw", async () => {
    const pages = { "/": linksTo("/a") };
    const idle = await replayOf(spiderAt("/", { parse() {} }), web(pages));
    assert.match(idle.verdict("/a"), /went to parse, which gave no Request for it/);
    assert.match(idle.verdict("/"), /went to parse, which gave no item/);
    const broken = await replayOf(
      spiderAt("/", { parse: () => assert.fail("A bug.") }),
      web(pages),
    );
    assert.match(broken.verdict("/a"), /went to parse, which threw/);
    assert.equal(
      broken.verdict("/"),
      "Spider threw: It was fetched. The spider's code threw: A bug.",
    );
  });

  test("too deep, off-site, disallowed, failed, redirected, respelt and unlinked", async () => {
    const away = "http://away.test/";
    const pages = {
      "/robots.txt": "User-agent: *\nDisallow: /staff",
      "/": linksTo("/a", away, away, "/staff", "/down", "/old", "/q?a=1&b=2", "/q?b=2&a=1"),
      "/a": linksTo("/deep"),
      "/down": { status: 503 },
      "/old": movedTo("/a"),
      "/q?a=1&b=2": "",
    };
    const spider = spiderAt("/", { allowedDomains: "shop.test" });
    const { verdict, steps, crawl, fileOn, name } = await replayOf(spider, {
      ...web(pages),
      depthLimit: 1,
    });
    assert.match(verdict("/deep"), /^Too deep: .*depthLimit: 1/);
    assert.deepEqual(trailTo(crawl, fileOn("/deep").dossier).map(name), ["/", "/a", "/deep"]);
    assert.match(verdict(away), /^Off-site: .*allowedDomains: shop.test/);
    assert.match(verdict("/staff"), /^Disallowed: .*robots.txt disallows it/);
    assert.equal(verdict("/down"), "Failed: It gave no page in 3 tries: HTTP status 503.");
    assert.match(verdict("/old"), /^Redirected: It redirects to \/a,/);
    assert.ok(steps().includes("The redirect from /old to /a is dropped: it is a duplicate."));
    assert.match(verdict("/q?b=2&a=1"), /another spelling of \/q\?a=1&b=2/);
    assert.match(
      verdict(`${SHOP}/orphan`),
      /^Stranger: .*none of the 3 pages that were read links to it/,
    );
  });

  test("a link that is no http URL, or too long, is found with its cause", async () => {
    const long = `/${"a".repeat(9000)}`;
    const parse = (response) => [response.follow("mailto:me@shop.test"), response.follow(long)];
    const { verdict } = await replayOf(spiderAt("/", { parse }), web({ "/": "" }));
    assert.match(verdict("mailto:me"), /^Not http/);
    assert.match(verdict("aaaa"), /^URL too long/);
    assert.match(verdict(SHOP + long), /^URL too long/);
  });

  test("an errback's item does not make a failed page a scraped one", async () => {
    const startRequests = () => [new Request(`${SHOP}/gone`, { errback: () => ({ lost: true }) })];
    const replay = await replayOf(spiderAt("/", { startRequests }), web({}));
    assert.match(replay.verdict("/gone"), /^Failed: .*404/);
    assert.deepEqual(replay.cards(/errback gives an item from \/gone/).callbacks, ["/gone"]);
  });

  test("a form's page does not hide that the POST to it failed, or was never sent", async () => {
    function* parse({ url }) {
      yield { form: true };
      yield new Request(url, { method: "POST", errback: () => ({ lost: true }) });
    }
    const verdictWith = async (settings) => {
      const site = web({ "/login": ["", { status: 403 }] });
      return (await replayOf(spiderAt("/login", { parse }), { ...site, ...settings })).verdict(
        "/login",
      );
    };
    const start = "Scraped: It was fetched, and gave 1 item. A POST to it";
    assert.equal(await verdictWith({}), `${start} gave no page: HTTP status 403.`);
    assert.equal(
      await verdictWith({ pageLimit: 1 }),
      `${start} was still waiting in the queue when the crawl reached pageLimit: 1.`,
    );
  });

  test("a start request that was never read is not denied", async () => {
    function* startRequests() {
      for (let number = 0; number < 50; number += 1) yield new Request(`${SHOP}/${number}`);
      throw new Error("No more");
    }
    const verdictWith = async (settings) => {
      const site = { ...web(() => ""), ...settings };
      return (await replayOf(spiderAt("/", { startRequests }), site)).verdict(`${SHOP}/50`);
    };
    assert.match(
      await verdictWith({ pageLimit: 1 }),
      /not among the start requests that were read, and the one page .* ended early/,
    );
    assert.match(await verdictWith({}), /not among .* perhaps in startRequests: No more\./);
  });

  test("a stranger's verdict says what counts as a link, if any page was read", async () => {
    const linked = await replayOf(spiderAt("/"), web({ "/": linksTo("ftp://shop.test/a") }));
    assert.match(linked.verdict("ftp://shop.test/a"), /Only an http\(s\) URL in an a, area/);
    assert.equal(
      (await replayOf(spiderAt("/"), web({}))).verdict("/a"),
      "Stranger: It was no start request, and no page was read that could link to it.",
    );
  });

  test("a page that repeats a link is named once, and leaves room for the others", async () => {
    const pages = { "/": linksTo("/a", "/b"), "/a": linksTo(...Array(9).fill("/")) };
    const parse = (response) =>
      response
        .css("a::attr(href)")
        .getAll()
        .map((href) => response.follow(href));
    const replay = await replayOf(spiderAt("/a", { parse }), web({ ...pages, "/b": linksTo("/") }));
    assert.deepEqual(
      replay.story("/").filter((line) => line.includes("duplicate")),
      [
        "/a leads to it too, which is a duplicate. It turns up 7 more times like this.",
        "/b leads to it too, which is a duplicate.",
      ],
    );
  });

  test("a robots.txt that redirects is said to", async () => {
    const pages = { "/robots.txt": movedTo("/rules.txt"), "/rules.txt": "", "/": "" };
    const { story } = await replayOf(spiderAt("/"), web(pages));
    assert.equal(
      story("/robots.txt").at(-1),
      "/robots.txt redirects, so / goes on to fetch /rules.txt in its slot.",
    );
  });

  test("a message or a field's name cannot hide text, or turn it back to front", async () => {
    function* parse() {
      yield { "a\u202Eb": 1 };
      throw new Error("c\u001B[31m\u2067d");
    }
    const { steps, verdict } = await replayOf(spiderAt("/", { parse }), web({ "/": "" }));
    assert.ok(steps().includes("parse gives an item from / (fields: a%E2%80%AEb)."));
    assert.match(verdict("/"), /threw: c%1B\[31m%E2%81%A7d\.$/);
  });

  test("a dropped item is called an item, and an empty field is pointed out", async () => {
    const spider = () => spiderAt("/", { parse: parseBook });
    const kept = await replayOf(spider(), web({ "/": "" }));
    assert.ok(
      kept.steps().includes("parseBook gives an item from / (fields: title, empty price)."),
    );
    const pipelines = [() => Promise.reject(new DropItem())];
    const dropped = await replayOf(spider(), { ...web({ "/": "" }), pipelines });
    assert.ok(dropped.steps().includes("An item from / is dropped by a pipeline."));
    assert.match(dropped.verdict("/"), /^Items dropped: .*a pipeline dropped its 1 item/);
  });

  test("what pageLimit or a stop left behind is said to be where it was", async () => {
    const pages = { "/": linksTo("/a", "/b", "/c"), "/a": linksTo("/d"), "/b": "", "/c": "" };
    const limited = await replayOf(spiderAt("/"), { ...web(pages), pageLimit: 2 });
    assert.match(
      limited.verdict("/c"),
      /still waiting in the queue when the crawl reached pageLimit: 2/,
    );
    assert.match(limited.verdict("/elsewhere"), /The crawl ended early/);

    const parse = (response) =>
      response.url.endsWith("/a") ? new Promise(() => {}) : response.followAll("a");
    const settings = { ...web(pages), concurrency: 1 };
    function run(crawler) {
      settings.reactor.callLater(350, () => crawler.stop());
      return crawler.crawl();
    }
    const stopped = await replayOf(spiderAt("/", { parse }), settings, { run });
    assert.match(stopped.verdict("/a"), /still in its callback when the crawl was stopped/);
    assert.match(stopped.verdict("/b"), /still in its slot when/);
    assert.match(stopped.verdict("/c"), /still waiting in the queue when/);
    assert.match(stopped.verdict("/d"), /still being read/);
    assert.deepEqual(stopped.cards(/close deferred fires/).callbacks, []);
  });

  test("an extractor of the user's own is not run again, and its rule is still named", async () => {
    let calls = 0;
    class Picky extends LinkExtractor {
      extractLinks() {
        calls += 1;
        return [];
      }
    }
    const rules = [new Rule(new Picky()), new Rule({ extractLinks: () => [] })];
    const replay = await replayOf(spiderWithRules(rules), web({ "/": linksTo("/a") }));
    assert.equal(calls, 1);
    assert.match(replay.verdict("/a"), /rules\[0\] leaves it out.*other code of yours.*rules\[1\]/);
  });
});
