import assert from "node:assert/strict";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { HtmlBuilder } from "#html/build/html-builder";
import { readTokens } from "#html/build/tokens";
import { Selector, SelectorList } from "#html/selector";
import { Tree } from "#html/tree";
import { assertScrapesEveryBook } from "./support/bookshop.ts";
import { because, rules } from "./support/rules.ts";

const LINK = '<a HREF="/emma" title="">Emma, <i>1815</i></a>';
const SHELF = `<main>
  <ul class="fiction"><li><a href="/emma">Emma</a></li><li><a href="/kim">Kim</a></li></ul>
  <p>In stock: <b>3</b> copies</p>
  <ul class="science"><li><a href="/opticks">Opticks</a></li></ul>
</main>`;

/** A Selector of the first element of that name, made without the `css` under test. */
function select(name, html) {
  const tree = new Tree(html, "html");
  readTokens(tree, new HtmlBuilder(tree));
  tree.finish();
  return new Selector(tree.elementsNamed(name)[0]);
}

const css = (query, html = SHELF) => select("html", html).css(query);

/** What each Selector holds: a string as it is, and an element as its tag and its text. */
function held(list) {
  assert.ok(Array.isArray(list), "`css` did not give a list.");
  return Array.from(list, (member) => {
    because("Wrap each match in `new Selector(…)` before it goes into the list.", () =>
      assert.ok(member instanceof Selector, "A member of the list is no Selector."),
    );
    return member.node?.kind === "element"
      ? `<${member.node.name}> ${member.node.text}`
      : member.node;
  });
}

function assertIsSelectorList(list) {
  because(
    "It is a plain array, as `map` and `flatMap` give. Push into a `new SelectorList()`.",
    () => assert.ok(list instanceof SelectorList, "The result is not a SelectorList."),
  );
}

/** How many MB stay in use if what `read` takes from each of six pages of 1 MB is kept. */
function megabytesKeptBy(read) {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  const kept = [];
  collectGarbage();
  const before = process.memoryUsage().heapUsed;
  for (let page = 0; page < 6; page += 1) {
    const words = `The Voyage of the Beagle ${page}`;
    kept.push(read(select("a", `<a title="${words}">${words}</a>${"x".repeat(1e6)}`)));
  }
  collectGarbage();
  const megabytes = Math.round((process.memoryUsage().heapUsed - before) / 1e6);
  assert.equal(kept.length, 6);
  return megabytes;
}

rules("Selectors", (stage, rule) => {
  stage("One Selector");
  rule(
    "`get()` gives an element's markup, and `text` all the text inside it. For a string, both give that string.",
    {
      cause: "`node` may be an element or a string, and one of the two is not handled.",
      hint: 'Ask whether `typeof this.node` is "string". If not, `write` gives the markup, and the element has a `text` of its own.',
    },
    () => {
      const link = select("a", "<a>Emma, <i>1815</i></a>");
      assert.equal(link.get(), "<a>Emma, <i>1815</i></a>", "`get()` of an element:");
      assert.equal(link.text, "Emma, 1815", "`text` of <a>Emma, <i>1815</i></a>:");
      assert.equal(new Selector("Kim").get(), "Kim", "`get()` of a string:");
      assert.equal(new Selector("Kim").text, "Kim", "`text` of a string:");
    },
  );
  rule(
    "`attribute(name)` gives that attribute's value, with `name` in any case. If there is none, or the Selector holds a string, it gives `undefined`.",
    {
      cause: 'An empty attribute should give "", and a missing one undefined.',
      hint: "Deal with a string first. Then ask the element, with the name in lower case.",
    },
    () => {
      const link = select("a", LINK);
      assert.equal(link.attribute("href"), "/emma", `attribute("href") of ${LINK}:`);
      assert.equal(link.attribute("title"), "", `attribute("title") of ${LINK}:`);
      assert.equal(link.attribute("rel"), undefined, `attribute("rel") of ${LINK}:`);
      because("An element knows its attributes' names only in lower case.", () =>
        assert.equal(link.attribute("Href"), "/emma", `attribute("Href") of ${LINK}:`),
      );
      because("A string has no attributes, so it needs a case of its own.", () =>
        assert.equal(new Selector("Kim").attribute("href"), undefined, "Of a string:"),
      );
    },
  );
  rule(
    "`attrib` is an object that holds every attribute. For a string it is `{}`.",
    {
      cause: "The element gives a list of `{ name, value }`, which must become one plain object.",
      hint: "Start from `{}`, and add an entry for each of `distinctAttributes()`.",
    },
    () => {
      assert.deepEqual(select("a", LINK).attrib, { href: "/emma", title: "" }, `Of ${LINK}:`);
      assert.deepEqual(new Selector("Kim").attrib, {}, "Of a string:");
    },
  );

  stage("Queries");
  rule(
    "`css(query)` gives a SelectorList, with a Selector for each element that matches.",
    {
      cause: "The elements that `find` gives do not all reach the list.",
      hint: "Loop over `partsOf(query)`, and over what each part's `find` gives for this Selector's element.",
    },
    () => {
      assertIsSelectorList(css("li a"));
      assert.deepEqual(held(css("li a")), ["<a> Emma", "<a> Kim", "<a> Opticks"], "`li a`:");
      assert.deepEqual(held(css("table")), [], "`table`, on a page that has none:");
    },
  );
  rule(
    "A Selector's query starts at its own element, which can itself match. On a string it gives an empty SelectorList.",
    {
      cause: "The query searched the whole page. Give `find` this Selector's own element.",
      hint: "`find` takes the element to start at, which is `this.node` unless that is a string.",
    },
    () => {
      const fiction = select("ul", SHELF);
      assert.deepEqual(held(fiction.css("a")), ["<a> Emma", "<a> Kim"], "`a`, in the first list:");
      assert.deepEqual(held(fiction.css("main a")), [], "`main a`, in a list inside <main>:");
      assert.deepEqual(held(fiction.css("ul")), ["<ul> EmmaKim"], "`ul`, in the list itself:");
      because(
        "A string cannot be searched. Give an empty SelectorList before calling `find`.",
        () => {
          const list = new Selector("Kim").css("*");
          assertIsSelectorList(list);
          assert.deepEqual(held(list), [], "`*`, in a string:");
        },
      );
    },
  );
  rule(
    "`::text` gives a Selector for the string of each of the element's own text nodes.",
    {
      cause:
        "Each of `ownTexts()` is one match, and its string is its `data`. `element.text` joins them, with the text of the elements inside.",
      hint: 'Look at `part.target.kind`. For "text", one element may give no match, one or several.',
    },
    () => {
      const html = "<p>In stock: <b>3</b> copies</p>";
      assert.deepEqual(held(css("p::text", html)), ["In stock: ", " copies"], `In ${html}:`);
    },
  );
  rule(
    "`::attr(name)` gives a Selector for that attribute's value, even an empty one. An element without it gives none.",
    {
      cause: 'For the kind "attribute", the match is the value of the attribute `target.name`.',
      hint: "Ask the element for `target.name`, and skip it only if the answer is `undefined`.",
    },
    () => {
      const hrefsIn = (html) => held(css("a::attr(href)", html));
      assert.deepEqual(hrefsIn('<a href="/emma">Emma</a>'), ["/emma"], "`a::attr(href)`:");
      because("An element that lacks the attribute must add nothing to the list.", () =>
        assert.deepEqual(hrefsIn("<a>Kim</a>"), [], "`a::attr(href)`, in <a>Kim</a>:"),
      );
      because("An empty string is falsy, but it is a match. Compare with `undefined`.", () =>
        assert.deepEqual(hrefsIn('<a href="">Kim</a>'), [""], 'In <a href="">Kim</a>:'),
      );
    },
  );

  stage("Document order");
  rule(
    "A query with several parts, such as `b::text, a::attr(href)`, gives the matches of all, in document order. An attribute has its element's place.",
    {
      cause: "The matches come one part after another. Gather them all, and then sort by `order`.",
      hint: "A bare string has no number, so keep each match in a pair with the `order` of the node that it came from.",
    },
    () => {
      const found = held(css("b::text, a::attr(href)"));
      because(
        () => (found.length < 4 ? "Only one part was used. `partsOf` gives a list." : undefined),
        () => assert.deepEqual(found, ["/emma", "/kim", "3", "/opticks"], "The matches:"),
      );
      const html = `<b>first</b>${"<br>".repeat(4)}<i>second</i>${"<br>".repeat(4)}<b>third</b>`;
      because("Compare the numbers by subtracting. `sort()` alone compares them as strings.", () =>
        assert.deepEqual(
          held(css("b, i::text", html)),
          ["<b> first", "second", "<b> third"],
          "`b, i::text`, on a page of more than ten nodes:",
        ),
      );
    },
  );
  rule(
    "Texts come in document order, also where one element is inside another.",
    {
      cause: "The outer element's texts all came first. Sort each text by its own `order`.",
      hint: "A text node has an `order` too. Use that, and not its element's, and sort even if there is one part.",
    },
    () => {
      const html = "<div>a<div>b</div>c</div>";
      assert.deepEqual(held(css("div::text", html)), ["a", "b", "c"], `\`div::text\`, in ${html}:`);
    },
  );

  stage("Lists");
  rule(
    "A list's `getAll()` gives every match as a string, in a plain array.",
    {
      cause:
        "The members are Selectors, and each becomes a string by its own `get()`. There may be none.",
      hint: "A SelectorList is an array, so inside it `this.map` works.",
    },
    () => {
      assert.deepEqual(css("a::text").getAll(), ["Emma", "Kim", "Opticks"], "`getAll()`:");
      assert.deepEqual(css("b").getAll(), ["<b>3</b>"], "`getAll()` of elements:");
      assert.deepEqual(css("table").getAll(), [], "`getAll()` of an empty list:");
    },
  );
  rule(
    "A list's `css` runs the query on each member in turn, and gives all the matches in one SelectorList.",
    {
      cause: "Each member gives a list of its own, and those must be joined into one.",
      hint: "Make one new SelectorList. For each member, push each match of that member's `css`.",
    },
    () => {
      const links = css("ul").css("a");
      assertIsSelectorList(links);
      assert.deepEqual(held(links), ["<a> Emma", "<a> Kim", "<a> Opticks"], "`a`, in two lists:");
    },
  );
  rule(
    "The finished crawler, reading pages with your selectors, scrapes every book of the practice site.",
    {
      cause: "The crawler finds links by `css`, `attribute` and `text`, and titles by `h1::text`.",
      hint: "Run `npm run mine 12`, and compare what it prints with the lesson.",
    },
    () => assertScrapesEveryBook(),
  );

  stage("Large crawls");
  rule(
    "Both kinds of `css` can give 200,000 matches.",
    {
      harder: true,
      deadline: 20_000,
      cause: "`push(...matches)` makes each match an argument, and a call cannot take that many.",
      hint: "Push the matches one at a time, in a loop.",
    },
    () => {
      const found = css("body", "<br>".repeat(200_000)).css("br");
      assert.equal(found.length, 200_000, "The number of matches:");
    },
  );
  rule(
    "No string from `get()`, `text`, `attribute` or `attrib` keeps its page in memory: each has been through `detach`.",
    {
      harder: true,
      deadline: 20_000,
      cause: "In Node, a piece cut from a long string keeps the whole string alive.",
      hint: "Pass each string through `detach` as it leaves the Selector, the values in `attrib` too.",
    },
    () => {
      const readers = {
        "`get()`": (link) => link.css("a::text").get(),
        "`text`": (link) => link.text,
        "`attribute`": (link) => link.attribute("title"),
        "`attrib`": (link) => link.attrib,
      };
      for (const [name, read] of Object.entries(readers)) {
        const megabytes = megabytesKeptBy(read);
        assert.ok(megabytes < 3, `Six short strings from ${name} keep ${megabytes} MB in use.`);
      }
    },
  );
});
