// A process that serves one site from memory on loopback. It first sends its parent the start URL,
// and then answers each message with the requests that it has served since the last one.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { unescape } from "node:querystring";
import { pagesOf } from "./pages.ts";
import { START_PATH, type Site } from "./sites.ts";

export interface Visit {
  url: string;
  found: boolean;
  arrived: number;
  answered: number;
}

const site: Site = JSON.parse(process.argv[2]!);
const pages = pagesOf(site);
const notFound = Buffer.from("Not found");
const visits: Visit[] = [];

const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
  const arrived = performance.now();
  const url = unescape(request.url!);
  const path = url.split("?", 1)[0]!;
  const page = pages.get(url) ?? pages.get(path) ?? pages.get(`${path}index.html`);
  function answer() {
    const body = page ?? notFound;
    const headers = { "content-type": "text/html; charset=utf-8", "content-length": body.length };
    response.writeHead(page ? 200 : 404, headers).end(body);
    visits.push({ url, found: page !== undefined, arrived, answered: performance.now() });
  }
  if (site.latency > 0) setTimeout(answer, site.latency);
  else answer();
});

server.listen(0, "127.0.0.1", () => {
  process.send!(`http://127.0.0.1:${(server.address() as AddressInfo).port}${START_PATH}`);
});
process.on("message", () => process.send!(visits.splice(0)));
process.on("disconnect", () => process.exit());
