// At these sizes linear work takes a fraction of a second, and quadratic work far longer than the
// allowance, which is measured against plain markup of the same length.
import assert from "node:assert/strict";
import { parsePage } from "#html";
import { suite } from "../support/suite.ts";

const ROWS = 30_000;
const DEPTH = 9000;
const ALLOWANCE = 8;

function cpuTimeOf(work) {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

const TABLE = `<table>${"<tr><td>tea<td>3".repeat(ROWS)}<tr class=sum><th>total</table>`;
const DEEP = `${"<div>word ".repeat(DEPTH)}${"<p>tea</p>".repeat(ROWS)}`;
const yardstick = cpuTimeOf(() => parsePage(TABLE, "html"));

function assertQuick(work) {
  const ratio = cpuTimeOf(work) / yardstick;
  assert.ok(ratio < ALLOWANCE, `It took ${ratio.toFixed(0)} times as long as parsing a table`);
}

const QUERIES = [
  [TABLE, "table:has(th) td", 2 * ROWS],
  [TABLE, "td:is(table:has(> .sum) td)", 2 * ROWS],
  [TABLE, "tr:is(:has(> .sum) > tr)", ROWS + 1],
  [TABLE, "table:contains(total) td", 2 * ROWS],
  [TABLE, "tr:icontains(TOTAL)", 1],
  [TABLE, "tr ~ tr ~ tr", ROWS - 1],
  [TABLE, "tr:not(.sum ~ tr)", ROWS + 1],
  [TABLE, "tr:has(~ .sum)", ROWS],
  [TABLE, "tr:has(+ .sum)", 1],
  [TABLE, "tr:nth-child(even)", ROWS / 2],
  [TABLE, "tbody > tr:nth-last-of-type(2)", 1],
  [TABLE, "tr:nth-child(2 of :has(td))", 1],
  [TABLE, "tr:last-child, tr:only-of-type", 1],
  [DEEP, "div div div p", ROWS],
  [DEEP, "p:not(main div div p)", ROWS],
  [DEEP, "div:has(div main)", 0],
  [DEEP, "div:contains(jam)", 0],
  [DEEP, "div ::text", DEPTH + ROWS],
];

const NESTED = [
  ["tr:nth-child(odd) td", ROWS],
  ["tr:nth-last-child(2)", 1],
  ["td:contains(tea)", ROWS],
  ["tr:has(~ .sum)", ROWS],
  ["tr ~ .sum", ROWS],
  ["tr + tr > td", 2 * ROWS - 2],
];

const MARKUP = {
  "stray end tags": `<p><table><td>${"<span>".repeat(DEPTH)}${"</p></div></x>".repeat(ROWS)}`,
  "list items in deep blocks": `<li><ul>${"<div>".repeat(DEPTH)}${"<dd></dd>".repeat(ROWS)}`,
  "misnested formatting": `${"<b>".repeat(4000)}${"<div>x".repeat(4000)}${"</b>".repeat(ROWS)}`,
  "many <body> tags": "<body a=1><p b=2>".repeat(ROWS),
  "attributes on one tag": `<p ${Array.from({ length: 3 * ROWS }, (_, n) => `a${n}`).join(" ")}>`,
};

suite("Time is linear in the page", (test) => {
  for (const [html, query, count] of QUERIES) {
    test(query, () => {
      const page = parsePage(html, "html");
      assertQuick(() => assert.equal(page.css(query).length, count));
    });
  }

  for (const [query, count] of NESTED) {
    test(`${query}, asked of each row`, () => {
      const rows = parsePage(TABLE, "html").css("tr");
      assertQuick(() => assert.equal(rows.css(query).length, count));
    });
  }

  for (const [name, html] of Object.entries(MARKUP)) {
    test(`parsing and writing ${name}`, () => {
      assertQuick(() => parsePage(html, "html").css("html").get());
    });
  }
});
