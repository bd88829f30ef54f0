// Cookies as they stand in headers.
import { hash } from "node:crypto";
import { pairFor, pairOf } from "#download/cookies/cookie";
import type { Request } from "#http";

/** Each `name=value` that the request carries. */
export function pairsOf({ headers }: Request): string[] {
  return headers.get("cookie")?.split(";").map(pairIn) ?? [];
}

/** The `name=value` as the jar sends it: with no spaces around either, and no "=" if it has no name. */
export function pairIn(pairOrSetCookieLine: string): string {
  return pairFor(pairOf(pairOrSetCookieLine));
}

/** Cookies are remembered by their hashes, since a site may set a new one of 4 kB in every reply. */
export function hashOf(pairOrSetCookieLine: string): string {
  return hash("sha256", pairIn(pairOrSetCookieLine), "base64");
}

/** Adds a Max-Age for an Expires date that is still to come, so the cookie lasts as long in any run. */
export function withLastingCookie([name, line]: [string, string]): [string, string] {
  if (name.toLowerCase() !== "set-cookie") return [name, line];
  const date = /;\s*expires\s*=([^;]*)/i.exec(line)?.[1];
  if (date === undefined || /;\s*max-age\s*=/i.test(line)) return [name, line];
  const seconds = Math.ceil((Date.parse(date) - Date.now()) / 1000);
  return [name, seconds > 0 ? `${line}; Max-Age=${seconds}` : line];
}
