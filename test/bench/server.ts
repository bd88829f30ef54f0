// A process that serves one job's pages from memory on loopback. It first sends its parent the start
// URLs, and then answers each message with the pages that it has served since the last one.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { unescape } from "node:querystring";
import type { Job } from "./jobs.ts";
import { pagesOf } from "./pages.ts";

const job: Job = JSON.parse(process.argv[2]!);
const pages = pagesOf(job);
const served: string[] = [];

async function serve(address: string, latency = 0) {
  const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    const path = unescape(request.url!.split("?", 1)[0]!);
    const page = pages.get(path);
    function answer() {
      const body = page ?? Buffer.from("Not found");
      const headers = { "content-type": "text/html; charset=utf-8", "content-length": body.length };
      response.writeHead(page ? 200 : 404, headers).end(body);
      if (page) served.push(`${address}${path}`);
    }
    if (latency > 0) setTimeout(answer, latency);
    else answer();
  });
  await once(server.listen(0, address), "listening");
  return `http://${address}:${(server.address() as AddressInfo).port}/index.html`;
}

const startUrls = [await serve("127.0.0.1", job.hosts?.slowLatency ?? job.latency)];
// On Linux, every address that starts with 127 is loopback.
for (let host = 2; host <= (job.hosts?.count ?? 1); host++) {
  startUrls.push(await serve(`127.0.0.${host}`));
}
process.send!(startUrls);
process.on("message", () => process.send!(served.splice(0)));
process.on("disconnect", () => process.exit());
