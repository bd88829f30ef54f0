// The Download that really uses the network: node-fetch, and what it takes to trust the result.
import fetch, { type Response } from "node-fetch";
import { readBody } from "#download/network/body";
import { Connections } from "#download/network/connections";
import { decompress } from "#download/network/decompress";
import { Exchange } from "#download/network/exchange";
import { chooseProxy, parseProxy, ProxyRefusal } from "#download/network/proxy";
import { REDIRECT_STATUSES } from "#download/redirect-headers";
import { DownloadError, HttpResponse, type Request } from "#http";
import type { Reactor } from "#loop";

/**
 * Gives a function that makes one exchange with a server, whatever the status. The result is a
 * whole body or an error, never part of one. Sockets are reused until the reactor stops.
 */
export function createDownload(
  options: { maxBodySize: number; proxy?: string },
  reactor: Reactor,
): (request: Request, signal: AbortSignal) => Promise<HttpResponse> {
  const { maxBodySize } = options;
  const givenProxy = options.proxy === undefined ? undefined : parseProxy(options.proxy);
  const connections = new Connections(reactor);

  return async (request, signal) => {
    const url = addressOnTheWire(request);
    const proxy = givenProxy ?? chooseProxy(url);
    const agent = await connections.agentFor(url, request.method, proxy);
    // Given a body and a signal that has already aborted, node-fetch would crash the process.
    signal.throwIfAborted();

    const exchange = new Exchange(request, proxy);
    let reply: Response;
    let bodyAsSent: Buffer;
    try {
      reply = await fetch(url.href, {
        method: request.method,
        headers: request.headers,
        body: request.body?.length ? Buffer.from(request.body) : undefined,
        agent: exchange.watch(agent, signal),
        signal,
        // Redirects are a middleware's business.
        redirect: "manual",
        // node-fetch would take a cut gzip for a whole one.
        compress: false,
        // Accepts the untidy heads that browsers accept. The danger in its name is to servers
        // and proxies, which pass on what they have read.
        insecureHTTPParser: true,
      });
      if (proxy !== undefined && reply.status === 407) throw new ProxyRefusal(reply.status);
      bodyAsSent = await readBody(request, reply, maxBodySize);
      exchange.requireCleanEnd();
    } catch (error) {
      exchange.close();
      throw exchange.explain(error);
    }

    keepOneLocation(request, reply);
    const body = await decompress(bodyAsSent, { request, reply, maxBodySize, signal });
    return new HttpResponse(request, { status: reply.status, headers: reply.headers, body });
  };
}

/** Chromium escapes two characters of a path that `URL` leaves raw, and servers count on that. */
function addressOnTheWire(request: Request): URL {
  const url = new URL(request.url);
  if (/[|^]/.test(url.pathname)) {
    url.pathname = url.pathname.replaceAll("|", "%7C").replaceAll("^", "%5E");
  }
  return url;
}

/** Headers joins the values of a repeated name, so `/a` sent twice would lead to `/a, /a`. */
function keepOneLocation(request: Request, reply: Response): void {
  if (!reply.headers.has("location")) return;
  const locations = new Set(reply.headers.raw().location);
  if (locations.size === 1) {
    for (const location of locations) reply.headers.set("location", location);
  } else if (REDIRECT_STATUSES.includes(reply.status)) {
    const message = `Bad redirect: the reply has ${locations.size} different Locations`;
    throw new DownloadError("redirect", message, request);
  }
}
