import assert from "node:assert/strict";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { parsePage } from "#html";
import { suite } from "../support/suite.ts";

const page = (html) => parsePage(html, "html");
const texts = (scope, query) => scope.css(query).map(({ text }) => text);

suite("Tables, with or without what a browser adds", (test) => {
  test("a query from the source and one from a browser each find the row, once", () => {
    const parsed = page("<table><tr><td>x</table>");
    for (const query of [
      "table > tr",
      "table > tbody > tr",
      "table tr",
      "table > *",
      "table > tr, tbody > tr",
      "tr:is(table > tr)",
      "table:has(> tr)",
      "table:has(> tbody > tr)",
      "html > body > table > tbody > tr:nth-child(1) > td",
    ]) {
      assert.deepEqual(texts(parsed, query), ["x"], query);
    }
    assert.deepEqual(texts(parsed.css("table"), "tr"), ["x"]);
    assert.deepEqual(texts(parsed.css("table"), "> tr"), ["x"]);
  });

  test("a tbody that the page has written is not looked through", () => {
    assert.deepEqual(texts(page("<table><tbody><tr><td>x</table>"), "table > tr"), []);
  });

  test("rows are counted as in the source, or as in a browser if the query names tbody", () => {
    const parsed = page("<table><caption>c</caption><tr><td>1<tr><td>2<tfoot><tr><td>f</table>");
    assert.deepEqual(texts(parsed, "table > tr:nth-child(2)"), ["1"]);
    assert.deepEqual(texts(parsed, "caption + tr, tr + tfoot"), ["1", "f"]);
    assert.deepEqual(texts(parsed, "tbody > tr:nth-child(2)"), ["2"]);
    assert.deepEqual(texts(parsed.css("tbody"), "tr:nth-child(2)"), ["2"]);
  });

  test("a missing row is implied in the same way", () => {
    const parsed = page("<table><td>x</table>");
    assert.deepEqual(texts(parsed, "table > td"), ["x"]);
    assert.deepEqual(texts(parsed, "table > tbody > tr > td"), ["x"]);
  });

  test("the markup and the text are those of the source", () => {
    const html = "<table>\n<tr><td>x</td></tr> </table>";
    assert.equal(page(html).css("table").get(), html);
    assert.deepEqual(texts(page(html), "table ::text, tbody::text"), ["\n", "x", " "]);
  });

  test("a form around rows keeps its fields, and the table its rows", () => {
    const parsed = page("<table><form id=f><tr><td>a<input name=q><tr><td>b</form></table>");
    assert.deepEqual(texts(parsed, "#f input::attr(name)"), ["q"]);
    assert.deepEqual(texts(parsed, "table > tbody > tr"), ["a", "b"]);
    assert.deepEqual(texts(parsed, "table > form > tr"), ["a", "b"]);
  });
});

suite("Queries", (test) => {
  const TERMS = page("<main><dl><dt>a<dd>1<dt>b<dd>2</dl></main>");

  test("a nested query starts at its element, and + and ~ lead on from there, as in Scrapy", () => {
    assert.deepEqual(texts(TERMS.css("dt"), "dt + dd"), ["1", "2"]);
    assert.deepEqual(texts(TERMS.css("dt"), "dt ~ dd"), ["1", "2", "2"]);
    assert.deepEqual(texts(TERMS.css("dd"), "dt + dd"), []);
    assert.deepEqual(texts(TERMS.css("dl"), "main dd"), []);
  });

  test("a leading combinator and :scope refer to the element that is asked", () => {
    assert.deepEqual(texts(TERMS.css("dt"), "+ dd"), ["1", "2"]);
    assert.deepEqual(texts(TERMS.css("dl"), ":scope > dt"), ["a", "b"]);
    assert.deepEqual(texts(TERMS.css("dl, dt"), ":not(:scope)"), ["a", "1", "b", "2"]);
    assert.deepEqual(texts(TERMS, ":scope > body"), ["a1b2"]);
  });

  test(":has() looks only inside, whatever holds the element", () => {
    const parsed = page("<div id=a><div id=b><p></div></div>");
    assert.deepEqual(texts(parsed, "div:has(div p)::attr(id)"), ["a"]);
  });

  test("white space is content, and a comment is not", () => {
    const parsed = page("<p id=a> </p><p id=b></p><p id=c><!-- --></p>");
    assert.deepEqual(texts(parsed, "p:empty::attr(id)"), ["b", "c"]);
    assert.deepEqual(texts(parsed, "p:parent::attr(id)"), ["a"]);
  });

  test(":contains() sees across tags, and not across the element's edge", () => {
    const parsed = page("<p>İa<b>b</b></p><p>c</p>");
    assert.deepEqual(texts(parsed, "p:contains(ab)"), ["İab"]);
    assert.deepEqual(texts(parsed, "p:contains(bc)"), []);
    assert.deepEqual(texts(parsed, "p:icontains(C)"), ["c"]);
  });

  test("the pseudo-classes of forms and languages work", () => {
    const parsed = page("<select lang=en-GB><option>a<option disabled>b</select>");
    assert.deepEqual(texts(parsed, "option:checked:lang(en)"), ["a"]);
    assert.deepEqual(texts(parsed, ":disabled"), ["b"]);
  });

  test("the page's title can be told from an icon's", () => {
    assert.deepEqual(texts(page("<svg><title>Icon</title></svg>"), "title:not(svg *)"), []);
  });

  test("a bad query is a SyntaxError that quotes it", () => {
    for (const query of ["", "//a", "a >", "a::before", "a:nope", "a < b", "a:nth-child(x)"]) {
      assert.throws(() => TERMS.css(query), { name: "SyntaxError", message: /^Bad CSS selector/ });
    }
  });

  test("a string that is kept keeps no page, and nor does a query that is remembered", () => {
    setFlagsFromString("--expose-gc");
    const collectGarbage = runInNewContext("gc");
    const kept = [];
    collectGarbage();
    const before = process.memoryUsage().heapUsed;
    for (let index = 0; index < 50; index += 1) {
      const long = `a-name-long-enough-to-be-a-view-${index}`;
      const parsed = page(`<base href=${long}><a ${long}=${long}>${long}</a>${"x".repeat(1e6)}`);
      const [link] = parsed.css("body:has(a) > a:first-child:contains(name)");
      kept.push(parsed.baseHref, link.get(), link.text, link.attrib, link.attribute(long));
      kept.push(link.css("::text").get());
    }
    collectGarbage();
    assert.ok(process.memoryUsage().heapUsed - before < 10e6);
    assert.equal(kept.length, 300);
  });

  test("later <body> and <html> tags add attributes, and the first of a name counts", () => {
    const parsed = page(`<html a=1><body b=2><p c=3><html A=4 d="&lt;"><body e b=5><p f=6>`);
    assert.deepEqual(
      parsed.css("*").map(({ attrib }) => attrib),
      [{ a: "1", d: "<" }, {}, { b: "2", e: "" }, { c: "3" }, { f: "6" }],
    );
  });

  test("no query or get() changes the tree", () => {
    const parsed = page("<table><tr><td>a<svg><clippath/></svg></table>");
    for (const { node } of parsed.css("*, tbody")) {
      Object.freeze(node);
      for (const child of node.children) Object.freeze(child);
    }
    assert.equal(
      parsed.css("table").css("tr:has(td):first-child > :contains(a)").getAll().length,
      1,
    );
  });
});
