// What a made-up site is: a function from a request to a reply and the time that it takes.
import type { Headers } from "node-fetch";

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
  /** In milliseconds. */
  latency: number;
}

/** `form` holds the fields of a POST, and is undefined for any other method. */
export type Site = (url: URL, headers: Headers, form?: URLSearchParams) => Reply;

export function file(type: string, content: string | Buffer, latency: number): Reply {
  return { status: 200, headers: { "content-type": type }, body: Buffer.from(content), latency };
}

export function html(text: string, latency: number, status = 200): Reply {
  return { ...file("text/html; charset=utf-8", text, latency), status };
}

export function redirect(
  status: number,
  location: string,
  headers: Record<string, string> = {},
): Reply {
  return { status, headers: { location, ...headers }, body: Buffer.alloc(0), latency: 30 };
}
