// node bare.js START_URL SLOTS
// The same libraries as the crawler's, with no engine: the difference is what the engine costs.
import { compile, selectAll, selectOne } from "css-select";
import { textContent } from "domutils";
import { parseDocument } from "htmlparser2";
import fetch from "node-fetch";

const [startUrl, slots] = process.argv.slice(2);
const { origin } = new URL(startUrl);
const [isTitle, isLink] = [compile("title"), compile("a[href], area[href]")];
const queue = [startUrl];
const seen = new Set(queue);
const counts = { items: 0, titles: 0 };
let started = 0;
let active = 0;

async function visit(url) {
  const response = await fetch(url, { redirect: "manual" });
  const text = await response.text();
  if (!response.ok) return;
  const document = parseDocument(text);
  const item = { url, title: textContent(selectOne(isTitle, document) ?? []) };
  counts.items++;
  if (item.title) counts.titles++;
  for (const { attribs } of selectAll(isLink, document)) {
    const link = URL.parse(attribs.href, url)?.href.split("#", 1)[0];
    if (!link?.startsWith(`${origin}/`) || seen.has(link)) continue;
    seen.add(link);
    queue.push(link);
  }
}

function fillSlots() {
  for (; active < Number(slots) && started < queue.length; active++) {
    void visit(queue[started++]).then(() => {
      active--;
      fillSlots();
    });
  }
  if (active === 0) console.log(JSON.stringify(counts));
}

fillSlots();
