import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Crawler, HttpResponse, Request, Spider } from "crazy-scrapy";
import { Headers } from "node-fetch";
import { parse } from "parse5";
import Bookshop from "../../lessons/support/examples/bookshop.ts";
import { hostOnVirtualClock } from "../../lessons/support/hosting.ts";
import { pathOf, SITE } from "../../lessons/support/practice.ts";
import { BOOKS } from "../../lessons/support/site/books.ts";
import { FAULTS } from "../../lessons/support/site/faults.ts";
import { createSite } from "../../lessons/support/site/site.ts";
import { collect } from "../support/pages.ts";
import { suite } from "../support/suite.ts";

const ENTRIES = { search: { q: "darwin" }, login: { user: "ann", password: "lantern" } };
/** A learner reads a page's whole source. */
const MAX_PAGE_BYTES = 6000;

/** Asks for all that a browser or a reader could: links, pictures, styles, forms, sitemaps. */
class Inspector extends Spider {
  startUrls = [SITE];
  /** Each login brings a new token, so the duplicate filter would never stop the forms. */
  sentForms = new Set();

  *parse(response) {
    for (const href of referencesOf(response)) yield response.follow(href);
    if (!response.isHtml) return;
    for (const id of response.css("form::attr(id)").getAll()) {
      if (this.sentForms.has(id)) continue;
      this.sentForms.add(id);
      yield response.submit(`#${id}`, ENTRIES[id]);
    }
  }
}

function referencesOf(response) {
  const allOf = (pattern, text) => [...text.matchAll(pattern)].map((match) => match[1]);
  switch (response.mediaType) {
    case "text/html":
      return response.css("[href]:not(base)::attr(href), [src]::attr(src)").getAll();
    case "text/css":
      return allOf(/(?:url\(|@import )"?([^")]+)/g, response.text);
    case "application/xml":
      return allOf(/<loc>(.*?)</g, response.text);
    case "application/gzip":
      return allOf(/<loc>(.*?)</g, gunzipSync(response.body).toString());
    case "application/json":
      return response.json().nextPage ? [`?page=${response.json().nextPage}`] : [];
    default:
      return [];
  }
}

/** Gives the crawl's items, and every reply that the site sent, in order. */
async function crawl(spider, site, settings = {}) {
  const host = hostOnVirtualClock(site, SITE);
  const replies = [];
  const otherHosts = new Set();
  async function download(request) {
    if (!request.url.startsWith(SITE)) otherHosts.add(request.url);
    const reply = await host.download(request);
    replies.push(reply);
    return reply;
  }
  const crawler = new Crawler(spider, { ...host, download, logLevel: "silent", ...settings });
  const items = await collect(crawler.items());
  return { items, replies, otherHosts: [...otherHosts], stats: crawler.stats };
}

const everything = await crawl(new Inspector(), createSite(), {
  obeyRobots: false,
  pageLimit: 500,
});
const pages = everything.replies.filter(({ headers }) =>
  headers.get("content-type")?.includes("html"),
);
const replyTo = (path) =>
  everything.replies.find(({ url, status }) => url === SITE + path && status === 200);

function ask(site, path, headers = {}) {
  const request = new Request(SITE + path);
  return new HttpResponse(request, site(new URL(request.url), new Headers(headers)));
}

suite("All of the practice site", (test) => {
  test("can be reached from its home page", () => {
    const paths = [
      ...BOOKS.flatMap(({ slug }) => [`/book/${slug}`, `/covers/${slug}/front.svg`]),
      "/style.css",
      "/lantern.svg",
      "/catalogue.pdf",
      "/robots.txt",
      "/api/books?page=4",
      "/sitemaps/books.xml.gz",
      "/search?q=darwin",
      "/account",
      "/faults",
      "/about",
    ];
    assert.deepEqual(
      paths.filter((path) => !replyTo(path)),
      [],
    );
    assert.equal(everything.stats.reason, "finished");
  });

  test("answers 200, but for its listed faults and the redirect after a form", () => {
    const others = everything.replies
      .filter(({ status }) => status !== 200)
      .map(({ request, status }) => `${request.method} ${pathOf(request.url)} ${status}`);
    assert.deepEqual([...new Set(others)].sort(), [
      "GET /book/candle 503",
      "GET /book/eothen 404",
      "GET /book/opticks 302",
      "GET /book/twain 301",
      "POST /login 303",
      "POST /logout 303",
    ]);
    assert.deepEqual(everything.otherHosts, ["http://binders.invalid/"]);
    const listed = replyTo("/faults").css(".fault .where ::text").getAll();
    const met = others.filter((line) => line.startsWith("GET")).map((line) => line.split(" ")[1]);
    for (const place of [...met, ...everything.otherHosts])
      assert.ok(listed.includes(place), place);
  });

  test("has only one slow page, one in another encoding and one that is forbidden", () => {
    const site = createSite();
    const isSlow = ({ url }) => site(new URL(url), new Headers()).latency > 100;
    const placesOf = (replies) => [...new Set(replies.map(({ url }) => pathOf(url)))];
    assert.deepEqual(placesOf(everything.replies.filter(isSlow)), ["/book/dracula"]);
    const legacy = pages.filter(({ encoding }) => encoding.toLowerCase() !== "utf-8");
    assert.deepEqual(placesOf(legacy), ["/book/xiyouji"]);
    assert.deepEqual(replyTo("/robots.txt").text.match(/^Disallow.*/gm), ["Disallow: /staff"]);
  });

  test("is in small pages of sound markup", () => {
    for (const page of pages) {
      const errors = [];
      parse(page.text, { onParseError: ({ code }) => errors.push(code) });
      assert.deepEqual(errors, [], page.url);
      for (const query of ["h1", "title", "meta[name=viewport]", ".breadcrumbs", "#search"]) {
        assert.equal(page.css(query).length, 1, `${query} on ${page.url}`);
      }
      const ids = page.css("[id]::attr(id)").getAll();
      assert.deepEqual(ids, [...new Set(ids)], page.url);
      assert.equal(page.css("img:not([alt])").length, 0, page.url);
      assert.ok(page.body.length < MAX_PAGE_BYTES, `${page.url} has ${page.body.length} bytes`);
    }
    for (const { url, text } of everything.replies.filter(({ url }) => !url.endsWith(".gz"))) {
      assert.doesNotMatch(text, /undefined|NaN|\[object|\uFFFD|&amp;\w+;/, url);
    }
  });

  test("has an element for each link to a fragment", () => {
    const links = pages.flatMap((page) =>
      page.css("a[href*='#']").map((link) => new URL(page.urljoin(link.attribute("href")))),
    );
    assert.ok(links.length > 0);
    for (const { pathname, hash } of links) assert.equal(replyTo(pathname).css(hash).length, 1);
  });

  test("has a catalogue whose table says where each of its objects begins", () => {
    const pdf = replyTo("/catalogue.pdf").body.toString("latin1");
    const table = pdf.slice(Number(/startxref\n(\d+)/.exec(pdf)[1]));
    assert.match(table, /^xref\n0 5\n/);
    const starts = table.match(/\d{10}(?= 00000 n)/g).map((offset) => pdf.slice(Number(offset)));
    assert.deepEqual(
      starts.map((start) => start.split("\n")[0]),
      ["1 0 obj", "2 0 obj", "3 0 obj", "4 0 obj"],
    );
  });

  test("names for each fault only lessons that mention it", () => {
    for (const { name, href, usedBy } of FAULTS) {
      const words = href.match(/[a-z]+/g);
      const word = href === "/book/xiyouji" ? "GBK" : words.at(href.startsWith("/") ? -1 : 1);
      for (const user of usedBy) {
        const paths = user === "recipes" ? ["appendix/recipes.md"] : [`${user}.md`, `${user}.ts`];
        const text = paths.map((path) => readFileSync(`lessons/${path}`, "utf8")).join();
        assert.match(text, new RegExp(word === "twain" ? "Roughing It" : word, "i"), name + user);
      }
    }
  });
});

suite("The practice site's books", (test) => {
  test("give the same facts to selectors and in their structured data", () => {
    for (const { slug, title, author, price, year, copies } of BOOKS) {
      const page = replyTo(`/book/${slug}`);
      const textsOf = (query) => page.css(`${query}::text`).getAll();
      assert.deepEqual(["h1", ".author", ".price", "td.year", ".stock b"].flatMap(textsOf), [
        title,
        author,
        `£${price.toFixed(2)}`,
        String(year),
        ...(copies > 0 ? [String(copies)] : []),
      ]);
      const data = JSON.parse(textsOf("script")[0]);
      assert.deepEqual([data.name, data.author.name, data.offers.price], [title, author, price]);
    }
  });

  const search = (words) => ask(createSite(), `/search?q=${encodeURIComponent(words)}`);
  const found = (words) => search(words).css(".book a::text").getAll();

  test("are found by every word of a search, in any case and without accents", () => {
    assert.deepEqual(found("  BEAGLE  darwin "), ["The Voyage of the Beagle"]);
    assert.deepEqual(found("poincare &"), ["Science & Hypothesis"]);
    assert.deepEqual(found("Émile"), ["Germinal"]);
    assert.deepEqual(found("darwin emma"), []);
    assert.equal(found("").length, BOOKS.length);
  });

  test("a search is shown back as text", () => {
    const words = `"><b id='mine'>&amp;`;
    const page = search(words);
    assert.equal(page.css("#search input::attr(value)").get(), words);
    assert.equal(page.css("q::text").get(), words);
    assert.equal(page.css("#mine").length, 0);
  });

  test("a shelf has no page but its two", () => {
    for (const page of ["0", "1.5", "3", "two"]) {
      assert.equal(ask(createSite(), `/category/fiction?page=${page}`).status, 404, page);
    }
  });

  test("has no page below a page, and none for a review that is not a whole number", () => {
    const paths = ["/book/kim/book/emma", "/book/candle/", "/category/travel/book/kim"];
    for (const path of [...paths, "/review/1/2", "/review/1.5", "/review/Infinity"]) {
      assert.equal(ask(createSite(), path).status, 404, path);
    }
  });
});

suite("The flaky page", (test) => {
  async function statusesIn(site, settings, start = "/") {
    const { replies } = await crawl(new Bookshop(SITE + start), site, settings);
    return replies.filter(({ url }) => url.endsWith("/candle")).map(({ status }) => status);
  }

  test("fails once for each crawl, even after one that gave it up", async () => {
    const site = createSite();
    for (const [start, obeyRobots] of [
      ["/", true],
      ["/", false],
      ["/category/science", false],
      ["/category/science?page=2", true],
    ]) {
      assert.deepEqual(await statusesIn(site, { obeyRobots, retryTimes: 0 }, start), [503], start);
      assert.deepEqual(await statusesIn(site, { obeyRobots }, start), [503, 200], start);
    }
  });

  test("counts a browser's tries apart from a spider's", () => {
    const site = createSite();
    const browser = { "sec-fetch-dest": "document" };
    assert.equal(ask(site, "/book/candle", browser).status, 503);
    assert.equal(ask(site, "/book/candle").status, 503);
    assert.equal(ask(site, "/book/candle", browser).status, 200);
    ask(site, "/", browser);
    assert.equal(ask(site, "/book/candle").status, 200);
  });

  test("lets a retry in under another User-Agent", () => {
    const site = createSite();
    assert.equal(ask(site, "/book/candle", { "user-agent": "One" }).status, 503);
    assert.equal(ask(site, "/book/candle", { "user-agent": "Another" }).status, 200);
  });
});
