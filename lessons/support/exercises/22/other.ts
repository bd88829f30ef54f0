// It feeds the hash piece by piece, and handles the store's failures on the promises.
import { createHash } from "node:crypto";
import type { Middleware } from "#download/chain";
import { HttpResponse, Request } from "#http";
import { toError } from "#loop";

/** What is kept of a response. A header that came twice, as Set-Cookie may, has two pairs. */
export interface KeptReply {
  status: number;
  headers: [name: string, value: string][];
  body: Buffer;
}

/** It keeps a list under each key. A run's first request gets the first reply, and so on. */
export interface ReplyStore {
  /** The key's next reply, or undefined if there is none. It rejects if that is damaged. */
  get(key: string): Promise<KeptReply | undefined>;
  /** It rejects if the reply cannot be written. */
  put(key: string, reply: KeptReply): Promise<void>;
}

export interface CacheParts {
  store: ReplyStore;
  /** Text made from how we logged in. It differs between logins, but not between runs. */
  loginOf(request: Request): string;
  maxBodySize: number;
  onHit(request: Request): void;
  onWriteError(error: Error): void;
}

export function onlyReads(request: Request): boolean {
  if (request.method !== "GET" && request.method !== "HEAD") return false;
  return request.redirects.every((source) => /^(GET|HEAD)$/.test(source.method));
}

export function isWorthKeeping(response: HttpResponse): boolean {
  if (response.status < 400) return true;
  if (response.headers.get("retry-after") !== null) return false;
  return !/^(5..|408|425|429)$/.test(String(response.status));
}

export function keyOf(request: Request, login: string): string {
  const url = new URL(request.url);
  url.hash = "";
  const digest = createHash("sha256").update(`${request.method} ${url.href}\n`);
  for (const [name, value] of request.headers) {
    if (name !== "cookie" && name !== "referer") digest.update(`${name}: ${value}\n`);
  }
  return digest.update(`\n${login}`).digest("base64");
}

function toKept(response: HttpResponse): KeptReply {
  const headers = Object.entries(response.headers.raw()).flatMap(([name, values]) =>
    values.map((value): [string, string] => [name, value]),
  );
  return { status: response.status, headers, body: response.body };
}

export function cache(parts: CacheParts): Middleware {
  const readThrough: Middleware = async (request, next) => {
    const key = keyOf(request, parts.loginOf(request));
    const reply = await parts.store.get(key).catch(() => undefined);
    if (reply && reply.body.length <= parts.maxBodySize) {
      parts.onHit(request);
      return new HttpResponse(request, reply);
    }
    const fresh = await next(request);
    if (fresh instanceof Request || !isWorthKeeping(fresh)) return fresh;
    await parts.store.put(key, toKept(fresh)).catch((error) => parts.onWriteError(toError(error)));
    return fresh;
  };
  return (request, next) => (onlyReads(request) ? readThrough(request, next) : next(request));
}
