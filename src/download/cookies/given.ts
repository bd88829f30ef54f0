// The cookies of a Request's `cookies` option. A spider gives only names and values, so it cannot
// say which of the site's cookies it means. Each stands for any of its name that the host would get.
import { cookiesFor, hostOf, type Cookie } from "#download/cookies/cookie";

/** Which hosts have had each request's cookies. Its retries and redirects carry the same object. */
export class Handovers {
  readonly #hosts = new WeakMap<object, Set<string>>();

  has(cookies: object, url: URL): boolean {
    return this.#hosts.get(cookies)?.has(url.hostname) ?? false;
  }

  add(cookies: object, url: URL): void {
    const hosts = this.#hosts.get(cookies) ?? new Set();
    hosts.add(url.hostname);
    this.#hosts.set(cookies, hosts);
  }
}

/** A cookie for every path of the URL's host. One that is given for https is never sent by http. */
export function givenCookie(name: string, value: string, url: URL): Cookie {
  return {
    name: asHeaderText(name),
    value: asHeaderText(value),
    domain: hostOf(url),
    isHostOnly: true,
    path: "/",
    isSecure: url.protocol === "https:",
    expiresAt: Infinity,
    isGiven: true,
  };
}

/** A header holds one byte in each character. A browser sends a script's cookie in UTF-8. */
function asHeaderText(text: string): string {
  return Buffer.from(text).toString("latin1");
}

/** Whether the site's new cookie takes the place of a given one on every path, by its Domain. */
export function takesOver(cookie: Cookie, older: Cookie): boolean {
  if (!older.isGiven || cookie.name !== older.name || cookie.path !== "/") return false;
  return !cookie.isHostOnly && `.${older.domain}`.endsWith(`.${cookie.domain}`);
}

/** The cookies for a request to `url`. Where the site has set a name too, its cookie wins. */
export function cookiesToOffer<Kept extends Cookie>(url: URL, cookies: Kept[]): Kept[] {
  const matching = cookiesFor(url, cookies);
  const isOutdone = (given: Cookie): boolean =>
    matching.some((other) => !other.isGiven && other.name === given.name);
  return matching.filter((cookie) => !cookie.isGiven || !isOutdone(cookie));
}

/** Leaves out the cookies that `url` would get under the name of the given one. */
export function withoutRivals<Kept extends Cookie>(
  given: Cookie,
  url: URL,
  cookies: Kept[],
): Kept[] {
  const namesakes = cookies.filter((cookie) => cookie.name === given.name);
  const rivals = cookiesFor(url, namesakes);
  return cookies.filter((cookie) => !rivals.includes(cookie));
}
