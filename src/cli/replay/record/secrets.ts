// A replay gets passed around, and a message may quote what was never meant for others.
import { HARMLESS_HEADERS } from "#download/redirect-headers";
import type { Request } from "#http";

/** A shorter value, such as "1" or "gzip", would match by chance. */
const SHORTEST_SECRET = 6;
const PUBLIC_HEADERS = [...HARMLESS_HEADERS, "content-type", "referer", "origin"];

/** Takes the `user:password@` out of each URL in the text. */
export function withoutPasswords(text: string): string {
  return text.replace(/:\/\/[^\s/?#]*@/g, "://");
}

/** The values of the requests' headers, whole and in their parts: a token, or each cookie. */
export function secretsOf(...requests: (Request | undefined)[]): string[] {
  const secrets: string[] = [];
  const headers = requests.flatMap((request) => [...(request?.headers ?? [])]);
  for (const [name, value] of headers) {
    if (PUBLIC_HEADERS.includes(name)) continue;
    secrets.push(value, ...value.split(/[\s;,=]+/));
  }
  return secrets.filter((secret) => secret.length >= SHORTEST_SECRET);
}

export function withoutSecrets(text: string, secrets: readonly string[]): string {
  let cleaned = text;
  for (const secret of secrets) cleaned = cleaned.replaceAll(secret, "…");
  return cleaned;
}
