import assert from "node:assert/strict";
import { Crawler } from "crazy-scrapy";
import {
  crawlVirtually,
  finish,
  pathsOf,
  redirectTo,
  SHOP,
  spiderWith,
} from "../faults/support.ts";
import { withServer } from "../support/server.ts";
import { suite } from "../support/suite.ts";

const ALL = "User-agent: *\n";
/**
 * Each rule has a reply for robots.txt, paths that it allows, and paths that it does not. What the
 * file's lines mean is in test/download/robots-rules.test.ts.
 */
const RULES = {
  "a file's rules are obeyed, and the query counts": [
    `${ALL}Disallow: /*?sort`,
    ["/a"],
    ["/a?sort=1"],
  ],
  "a large file reaches the parser whole, as bytes": [
    `\ufeff${ALL}${"#".repeat(499 * 1024)}\nDisallow: /café`,
    ["/a"],
    ["/caf%C3%A9"],
  ],
  "a 403 allows everything": [{ status: 403, body: `${ALL}Disallow: /` }, ["/a"], []],
  "a 503 allows nothing": [{ status: 503 }, [], ["/a"]],
};

function crawlUnder(answer, paths, settings) {
  const spider = spiderWith({ startUrls: paths.map((path) => SHOP + path) });
  return crawlVirtually(spider, answer, { obeyRobots: true, ...settings });
}

const serving = (file) => (path) => (path === "/robots.txt" ? file : "");

suite("robots.txt, by RFC 9309", (test) => {
  for (const [rule, [file, allowed, disallowed]] of Object.entries(RULES)) {
    test(rule, async () => {
      const { items } = await crawlUnder(serving(file), [...allowed, ...disallowed]);
      assert.deepEqual(pathsOf(items), allowed);
    });
  }

  test("the product's name is found inside a browser-like userAgent", async () => {
    const userAgent = "Mozilla/5.0 (compatible; BookBot/1.0)";
    const { stats } = await crawlUnder(serving("User-agent: bookbot\nDisallow: /"), ["/"], {
      userAgent,
    });
    assert.deepEqual(stats.drops, { robots: 1 });
  });

  test("five redirects are followed, even to another host", async () => {
    const answer = (path) =>
      path.endsWith("xxxxx") ? `${ALL}Disallow: /a` : redirectTo(`http://blog.test${path}x`);
    assert.deepEqual((await crawlUnder(answer, ["/a"])).stats.drops, { robots: 1 });
  });

  test("a loop of redirects ends, allows nothing and says why", async () => {
    const { sent, log } = await crawlUnder(serving(redirectTo("/robots.txt")), ["/a", "/b"]);
    assert.equal(sent.length, 21);
    assert.match(log, /\/b: robots.txt failed: More than 20 redirects/);
  });

  test("a file past maxBodySize allows nothing, and says why", async () => {
    const crawlFrom = (origin) =>
      finish(new Crawler(spiderWith({ startUrls: origin }), { maxBodySize: 10 }));
    const { log } = await withServer(
      (_request, response) => response.end(`${ALL}Disallow:`),
      crawlFrom,
    );
    assert.match(log, /robots.txt failed: .*maxBodySize/);
  });

  test("the longer of Crawl-delay and delay is kept", async () => {
    for (const [delay, gap] of [
      [0, 1500],
      [2000, 2000],
    ]) {
      const { sent } = await crawlUnder(serving(`${ALL}Crawl-delay: 1.5`), ["/a", "/b"], { delay });
      assert.deepEqual(
        sent.map(({ time }) => time),
        [0, gap, 2 * gap],
      );
    }
  });
});
