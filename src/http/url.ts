/** Resolves `href` as a browser would. Undefined unless the result is an http or https URL. */
export function parseHttpUrl(href: string, base?: string): URL | undefined {
  const url = URL.parse(href, base);
  return url?.protocol === "http:" || url?.protocol === "https:" ? url : undefined;
}

export const withoutFragment = (url: string): string => (url.includes("#") ? url.slice(0, url.indexOf("#")) : url);

export const isSameOrigin = (one: string, other: string): boolean => new URL(one).origin === new URL(other).origin;

/** Gives each %XX one spelling: the character itself if `plain` matches it, and upper case if not. */
export const normalizeEscapes = (text: string, plain: RegExp): string =>
  text.replace(/%[\da-f]{2}/gi, (escape) => (plain.test(unescape(escape)) ? unescape(escape) : escape.toUpperCase()));

/** True for one of the domains or a subdomain of one, and false for a mere look-alike. */
export const isInDomains = (hostname: string, domains: string[]): boolean =>
  domains.some((domain) => hostname === domain || hostname.endsWith(`.${domain}`));
