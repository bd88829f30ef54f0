// What a redirect needs to know about particular headers.
import type { Headers } from "node-fetch";
import { cookieNameOf } from "#download/cookies/jar";
import { setCookieLinesOf } from "#download/cookies/set-cookie";
import type { HttpResponse } from "#http";

/** With one of these, the Location header says where to go next. */
export const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
/** These describe the body, and so go wherever it goes. */
export const BODY_HEADERS = [
  "content-type",
  "content-length",
  "content-encoding",
  "content-language",
];
/** Any other header might be a key or a password, whatever it is called. */
export const HARMLESS_HEADERS = ["accept", "accept-language", "user-agent"];

/** Whether one host only moves us from http to https. */
export function isUpgrade(source: string, target: string): boolean {
  const from = new URL(source);
  const to = new URL(target);
  return from.protocol === "http:" && to.protocol === "https:" && from.hostname === to.hostname;
}

/** Takes the cookies that the response has just set out of the spider's own Cookie header. */
export function dropOutdatedCookies(headers: Headers, response: HttpResponse): void {
  const own = headers.get("cookie");
  if (own === null) return;
  const outdated = setCookieLinesOf(response).map(cookieNameOf);
  const current = own.split(/; */).filter((pair) => !outdated.includes(cookieNameOf(pair)));
  if (current.length === 0) headers.delete("cookie");
  else headers.set("cookie", current.join("; "));
}
