/** Resolves `href` as a browser would. Undefined unless the result is an http or https URL. */
export function parseHttpUrl(href: string, base?: string): URL | undefined {
  const url = URL.parse(href, base);
  if (url === null) return undefined;
  return url.protocol === "http:" || url.protocol === "https:" ? url : undefined;
}

/** What follows the scheme, up to the port or the path. An IPv6 address stands in brackets. */
const HOSTNAME = /^https?:\/\/(\[.*?\]|[^:/]*)/;

/**
 * The `hostname` of a Request's URL, or "" if that is not http(s). Such a URL is normalised and
 * holds no login, so the name can be cut out, which is much quicker than parsing it again.
 */
export function hostnameOf(url: string): string {
  return HOSTNAME.exec(url)?.[1] ?? "";
}

export function withoutFragment(url: string): string {
  const start = url.indexOf("#");
  return start === -1 ? url : url.slice(0, start);
}

/** Whether the two have the same scheme, host name and port. */
export function isSameOrigin(one: string, other: string): boolean {
  return URL.parse(one)?.origin === URL.parse(other)?.origin;
}

/** Gives each %XX one spelling: the character itself if `plain` matches it, or else upper case. */
export function normalizeEscapes(text: string, plain: RegExp): string {
  return text.replace(/%[\da-f]{2}/gi, (escape) => {
    const character = unescape(escape);
    return plain.test(character) ? character : escape.toUpperCase();
  });
}
