import { hash } from "node:crypto";
import type { Middleware } from "#download/chain";
import { HttpResponse, withoutFragment, type Request } from "#http";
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

const READING_METHODS = ["GET", "HEAD"];
/** These depend on the order of the replies, which differs from run to run. */
const UNSTEADY_HEADERS = ["cookie", "referer"];
/** Below 500, these are the statuses that mean "not now". */
const TEMPORARY_4XX_STATUSES = [408, 425, 429];

/** Answers from the store if it can. Otherwise it downloads, and keeps the reply for next time. */
export function cache(parts: CacheParts): Middleware {
  return async (request, next) => {
    if (!onlyReads(request)) return next(request);
    const key = keyOf(request, parts.loginOf(request));

    const kept = await findReply(parts, key);
    if (kept !== undefined) {
      parts.onHit(request);
      return new HttpResponse(request, kept);
    }

    const result = await next(request);
    if (result instanceof HttpResponse && isWorthKeeping(result)) await keep(parts, key, result);
    return result;
  };
}

/** False for a request that may change something, and for the page that one redirects to. */
export function onlyReads(request: Request): boolean {
  const chain = [...request.redirects, request];
  return chain.every(({ method }) => READING_METHODS.includes(method));
}

/** Equal for requests that would get the same reply. It is a hash, since headers hold secrets. */
export function keyOf(request: Request, login: string): string {
  // Headers gives its names in lower case, and sorted.
  const headers = [...request.headers].filter(([name]) => !UNSTEADY_HEADERS.includes(name));
  const description = [request.method, withoutFragment(request.url), headers, login];
  return hash("sha256", JSON.stringify(description));
}

/** False for a failure that may be temporary. */
export function isWorthKeeping({ status, headers }: HttpResponse): boolean {
  if (status >= 500 || TEMPORARY_4XX_STATUSES.includes(status)) return false;
  return status < 400 || !headers.has("retry-after");
}

async function findReply(parts: CacheParts, key: string): Promise<KeptReply | undefined> {
  try {
    const kept = await parts.store.get(key);
    const isTooLarge = kept !== undefined && kept.body.length > parts.maxBodySize;
    return isTooLarge ? undefined : kept;
  } catch {
    // The site still has the page.
    return undefined;
  }
}

async function keep(parts: CacheParts, key: string, response: HttpResponse): Promise<void> {
  const headers: KeptReply["headers"] = [];
  for (const [name, values] of Object.entries(response.headers.raw())) {
    for (const value of values) headers.push([name, value]);
  }
  try {
    await parts.store.put(key, { status: response.status, headers, body: response.body });
  } catch (thrown) {
    parts.onWriteError(toError(thrown));
  }
}
