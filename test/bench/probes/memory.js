// node --expose-gc memory.js NAME SIZE: the bytes that each queued request or kept item costs.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { LinkExtractor, Rule } from "crazy-scrapy";
import { link, links, offlineCrawler, runProbe } from "./offline.js";

const MEGABYTE_OF_TEXT = `<p>${"word ".repeat(200_000)}</p>`;

/** Buffers and long strings live outside V8's heap, and are freed a moment after a collection. */
async function bytesInUse() {
  globalThis.gc();
  await setTimeout(50);
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/**
 * The home page links to lists, and the lists to products. The queue is first in, first out, so
 * when the only slot reaches the first product, all the others wait. The duplicate filter counts.
 */
async function measureQueue(lists, linksEach, padding) {
  let requests = 0;
  let bytes;
  function processRequest(request) {
    requests++;
    return request;
  }
  async function render(kind, number) {
    if (kind === "home") return links("list", lists);
    if (kind === "list") return links("product", linksEach, number * linksEach) + padding;
    bytes = ((await bytesInUse()) - before) / (lists * linksEach);
    crawler.stop();
    return "";
  }
  const rules = [new Rule(new LinkExtractor(), { processRequest })];
  const crawler = offlineCrawler(rules, render, { concurrency: 1 });
  const before = await bytesInUse();
  await crawler.crawl();
  assert.equal(requests, lists + lists * linksEach);
  return { bytes };
}

async function measureItems(count) {
  const callback = (response) => ({
    url: response.url,
    linkText: response.meta.linkText,
    title: response.css("title::text").get(),
    texts: response.css("a::text").getAll(),
    href: response.css("a::attr(href)").get(),
    attributes: [...response.css("a")][0].attrib,
    html: response.css("a").get(),
  });
  const render = (kind, number) =>
    kind === "home"
      ? links("product", count)
      : `<title>All about product ${number}</title>${link("part", number)}${MEGABYTE_OF_TEXT}`;
  const crawler = offlineCrawler([new Rule(new LinkExtractor(), { callback })], render);
  const before = await bytesInUse();
  const items = [];
  for await (const item of crawler.items()) items.push(item);
  const after = await bytesInUse();
  assert.equal(items.length, count);
  return { bytes: (after - before) / count };
}

await runProbe({
  queue: (count) => measureQueue(count / 1000, 1000, ""),
  requests: (count) => measureQueue(count, 1, MEGABYTE_OF_TEXT),
  items: measureItems,
});
