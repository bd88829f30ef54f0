// node --expose-gc queue.js REQUESTS HOSTS: a real crawl, with the network replaced by a function.
// It prints what a queued request costs in bytes, and then in µs from the queue to its callback.
import { Crawler, CrawlSpider, HttpResponse, LinkExtractor, Rule } from "crazy-scrapy";

const [requests, hosts] = process.argv.slice(2).map(Number);
const LINKS = 1000;

function bytesInUse() {
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}

function listPage(list) {
  const products = Array.from({ length: LINKS }, (_, index) => list * LINKS + index);
  const urlOf = (product) => `http://shop${product % hosts}.test/product/${product}/details.html`;
  return products.map((product) => `<a href="${urlOf(product)}">Product ${product}</a>`).join("");
}

class Products extends CrawlSpider {
  startUrls = Array.from({ length: requests / LINKS }, (_, list) => `http://lists.test/${list}`);
  rules = [new Rule(new LinkExtractor(), { callback: () => [] })];
}

let bytes;
let started;
async function download(request) {
  const [, , host, list] = request.url.split("/");
  const headers = { "content-type": "text/html" };
  // With one slot and the oldest first, every product is queued by the time that one is asked for.
  if (host !== "lists.test") {
    bytes ??= (bytesInUse() - before) / requests;
    started ??= performance.now();
  }
  const body = Buffer.from(host === "lists.test" ? listPage(Number(list)) : "");
  return new HttpResponse(request, { headers, body });
}

const before = bytesInUse();
await new Crawler(new Products(), { download, obeyRobots: false, concurrency: 1 }).crawl();
const microseconds = ((performance.now() - started) * 1000) / requests;
console.log(`${Math.round(bytes)} bytes, ${Math.round(microseconds)} µs`);
