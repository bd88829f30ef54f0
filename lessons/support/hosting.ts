// Two ways to reach a made-up site: over real HTTP, or directly on a virtual clock.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { HttpResponse, Reactor, sleep, virtualClock, type Request } from "crazy-scrapy";
import { Headers } from "node-fetch";
import type { Site } from "./site/reply.ts";

const LOOPBACK = "127.0.0.1";

function headersOf(request: IncomingMessage): Headers {
  const headers = new Headers();
  for (const [name, value] of Object.entries(request.headers)) headers.set(name, String(value));
  return headers;
}

/**
 * Serves the site on loopback, and gives its origin. Port 0 stands for any free port. The server
 * never keeps a program from ending.
 */
export async function hostOnLoopback(site: Site, port: number): Promise<string> {
  const base = `http://${LOOPBACK}`;
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const origin = `${base}:${request.socket.localPort}`;
    const url = URL.parse(request.url ?? "/", origin) ?? new URL(origin);
    const form = request.method === "POST" ? new URLSearchParams(await text(request)) : undefined;
    const { status, headers, body, latency } = site(url, headersOf(request), form);
    setTimeout(() => response.writeHead(status, headers).end(body), latency);
  }
  const server = createServer((request, response) => {
    // A client may hang up in the middle of its POST.
    answer(request, response).catch(() => response.destroy());
  });
  server.on("connection", (socket) => socket.unref());
  server.listen(port, LOOPBACK).unref();
  await once(server, "listening");
  // Node's type also covers a server that is closed, or that listens on a pipe.
  const address = server.address() as AddressInfo;
  return `${base}:${address.port}`;
}

/** The two settings that replace the network with a site, and real time with a clock that jumps. */
export type VirtualSettings = {
  reactor: Reactor;
  download: (request: Request) => Promise<HttpResponse>;
};

/** Puts the site at `origin`, with no socket. A download from any other origin fails. */
export function hostOnVirtualClock(site: Site, origin: string): VirtualSettings {
  const reactor = new Reactor(virtualClock());
  async function download(request: Request): Promise<HttpResponse> {
    const url = new URL(request.url);
    if (url.origin !== origin) throw new Error(`There is no host called ${url.host}`);
    const sent = Buffer.from(request.body ?? "").toString();
    const form = request.method === "POST" ? new URLSearchParams(sent) : undefined;
    const { latency, ...reply } = site(url, request.headers, form);
    await sleep(reactor, latency);
    return new HttpResponse(request, reply);
  }
  return { reactor, download };
}
