// hash("sha256", text) gives a hash in hex. withoutFragment(url) cuts off any "#…".
// toError(thrown) gives an Error as it is, and makes one of anything else.
// [...request.headers] gives [name, value] pairs, sorted, with the names in lower case.
// response.headers.raw() gives an object: for each name, the list of its values.
// new HttpResponse(request, reply) takes a KeptReply as it is.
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

/** Whether the request changes nothing on the server, so that the cache may answer it. */
export function onlyReads(request: Request): boolean {
  throw new Error("TODO: write onlyReads");
}

/** False for a failure that may be temporary. */
export function isWorthKeeping(response: HttpResponse): boolean {
  throw new Error("TODO: write isWorthKeeping");
}

/** Equal for requests that would get the same reply. `login` is what `loginOf` gave. */
export function keyOf(request: Request, login: string): string {
  throw new Error("TODO: write keyOf");
}

/** Answers from the store if it can. Otherwise it downloads, and keeps the reply for next time. */
export function cache(parts: CacheParts): Middleware {
  throw new Error("TODO: write cache");
}
