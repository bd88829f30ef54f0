// The same libraries as the crawler's, with no engine, and no timeouts, retries or encodings either.
import { compile, selectAll } from "css-select";
import { memoize } from "es-toolkit/function";
import { parseDocument } from "htmlparser2";
import fetch from "node-fetch";
import { valuesIn } from "./values.js";

const { startUrls, allow, slots, queries } = JSON.parse(process.argv[2]);
const allowed = new RegExp(allow);
const compiled = memoize((css) => compile(css));
const select = (css, node) => selectAll(compiled(css), node);
const queue = [...startUrls];
const seen = new Set(queue);
const counts = { items: 0, values: 0 };
let started = 0;
let active = 0;

async function visit(url) {
  const response = await fetch(url, { redirect: "manual" });
  const text = await response.text();
  if (!response.ok) return;
  const document = parseDocument(text);
  counts.items++;
  counts.values += valuesIn(document, select, queries).filter(Boolean).length;
  for (const { attribs } of select("a[href], area[href]", document)) {
    const link = URL.parse(attribs.href, url)?.href.split("#", 1)[0];
    if (!link || !allowed.test(link) || seen.has(link)) continue;
    seen.add(link);
    queue.push(link);
  }
}

function fillSlots() {
  for (; active < slots && started < queue.length; active++) {
    void visit(queue[started++]).then(() => {
      active--;
      fillSlots();
    });
  }
  if (active === 0) console.log(JSON.stringify(counts));
}

fillSlots();
