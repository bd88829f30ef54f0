// One cookie: how a Set-Cookie line is read, and which URLs get the cookie back.
import { createRequire } from "node:module";
import type * as ToughCookie from "tough-cookie";

export interface Cookie {
  name: string;
  value: string;
  domain: string;
  /** True if the subdomains of `domain` do not get it. */
  isHostOnly: boolean;
  path: string;
  isSecure: boolean;
  /** As `Date.now()` counts. Infinity if it lasts as long as the crawl. */
  expiresAt: number;
  /** True if the spider gave it, and no site set it. */
  isGiven?: boolean;
}

// A browser's limits. A header is read one byte to a character, so a length is a count of bytes.
const MAX_NAME_AND_VALUE_LENGTH = 4096;
const MAX_ATTRIBUTE_LENGTH = 1024;

/** No request could carry one of these back. */
const CONTROL_CHARACTER = /[^\t -~\x80-\uffff]/;
const LOOPBACK_HOST = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/;

let library: typeof ToughCookie | undefined;

/** Loads the library at its first use, with `require`: a virtual clock would not wait for `import()`. */
function toughCookie(): typeof ToughCookie {
  if (library !== undefined) return library;
  const loaded: typeof ToughCookie = createRequire(import.meta.url)("tough-cookie");
  library = loaded;
  return loaded;
}

/** The name in `name=value`, with or without attributes after it. With no "=", the name is "". */
export function cookieNameOf(pairOrSetCookieLine: string): string {
  return pairOf(pairOrSetCookieLine).name;
}

/** tough-cookie would trim byte A0 as a space, though it is also the last byte of "à" in UTF-8. */
export function pairOf(line: string): { name: string; value: string } {
  const [pair = ""] = line.split(";", 1);
  const equals = pair.indexOf("=");
  if (equals === -1) return { name: "", value: trimSpaces(pair) };
  return { name: trimSpaces(pair.slice(0, equals)), value: trimSpaces(pair.slice(equals + 1)) };
}

function trimSpaces(text: string): string {
  return /[^ \t](.*[^ \t])?/s.exec(text)?.[0] ?? "";
}

/** The cookie that a reply from `url` sets with this line. Undefined if a browser would refuse it. */
export function readCookie(line: string, url: URL): Cookie | undefined {
  const { name, value } = pairOf(line);
  const length = name.length + value.length;
  if (length === 0 || length > MAX_NAME_AND_VALUE_LENGTH) return undefined;
  if (CONTROL_CHARACTER.test(line)) return undefined;
  // Sent back without a name, the value "a=b" would pass for a cookie called "a".
  if (name === "" && value.includes("=")) return undefined;

  const accepted = acceptAttributes(name, line, url);
  if (accepted === undefined) return undefined;
  // A piece of a string keeps the whole string in memory, and a copy does not.
  return structuredClone({
    name,
    value,
    domain: accepted.cdomain() ?? url.hostname,
    isHostOnly: accepted.hostOnly === true,
    path: accepted.path ?? "/",
    isSecure: accepted.secure,
    expiresAt: accepted.expiryTime(new Date(Date.now())) ?? Infinity,
  });
}

/** Has tough-cookie read the attributes, fill in the missing ones and judge if `url` may set them. */
function acceptAttributes(name: string, line: string, url: URL): ToughCookie.Cookie | undefined {
  const { Cookie, CookieJar, defaultPath } = toughCookie();
  const attributes = line.split(";").slice(1).filter(isShortEnough);
  const parsed = Cookie.parse(["name=value", ...attributes].join(";"));
  if (parsed === undefined) return undefined;
  parsed.key = name;

  // An IP address, or a name such as "intranet", may give itself as the Domain, which adds nothing.
  if (parsed.domain === url.hostname && registrableDomainOf(url) === undefined) {
    parsed.domain = null;
  }
  // Left to itself, tough-cookie would take the default from a path whose escapes it has decoded.
  if (parsed.path === null) {
    parsed.path = defaultPath(url.pathname);
    parsed.pathIsDefault = true;
  }
  // Its jar only judges. It could not keep the cookies, since it has no limits.
  return new CookieJar().setCookieSync(parsed, url, { ignoreError: true });
}

function isShortEnough(attribute: string): boolean {
  return pairOf(attribute).value.length <= MAX_ATTRIBUTE_LENGTH;
}

/** Hosts can share cookies only within a site: "shop.co.uk" is the site of "www.shop.co.uk". */
export function siteOf(url: URL): string {
  return registrableDomainOf(url) ?? url.hostname;
}

function registrableDomainOf(url: URL): string | undefined {
  const options = { allowSpecialUseDomain: true, ignoreError: true };
  return toughCookie().getPublicSuffix(url.hostname, options);
}

/** As a cookie's `domain` spells it: an IPv6 address has no brackets. */
export function hostOf(url: URL): string {
  return toughCookie().canonicalDomain(url.hostname) ?? url.hostname;
}

/** Those of the cookies that a request for `url` should carry. */
export function cookiesFor<Kept extends Cookie>(url: URL, cookies: Kept[]): Kept[] {
  const { domainMatch, pathMatch } = toughCookie();
  const host = hostOf(url);
  const path = url.pathname;
  const isSafeFromListeners = url.protocol === "https:" || LOOPBACK_HOST.test(url.hostname);
  return cookies.filter((cookie) => {
    if (cookie.isSecure && !isSafeFromListeners) return false;
    if (!pathMatch(path, cookie.path)) return false;
    return cookie.isHostOnly ? cookie.domain === host : domainMatch(host, cookie.domain, false);
  });
}

/** As the cookie stands in a Cookie header. */
export function pairFor({ name, value }: Pick<Cookie, "name" | "value">): string {
  return name === "" ? value : `${name}=${value}`;
}
