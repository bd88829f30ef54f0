import { pairFor, readCookie, siteOf, type Cookie } from "#download/cookies/cookie";
import { cookiesToOffer, givenCookie, Handovers } from "#download/cookies/given";
import { takesOver, withoutRivals } from "#download/cookies/given";
import { chooseToEvict, chooseToSend, lookOf, type KeptCookie } from "#download/cookies/limits";

export { cookieNameOf } from "#download/cookies/cookie";

/** As in Chromium. */
const MAX_COOKIES_PER_SITE = 180;
/** More than a browser's 3,300, since a broad crawl is in the middle of far more sites at once. */
const MAX_COOKIES = 20_000;

/** Keeps the cookies that sites set, and gives them back as a browser would. */
export class CookieJar {
  /** Hears of each site whose cookies have changed, so that a store can keep them. */
  onChange = (_site: string): void => {};
  /** The cookies of each site that has any. The least recently used site comes first. */
  readonly #sites = new Map<string, KeptCookie[]>();
  #size = 0;
  /** Goes up each time that a cookie is set or a header is made. */
  #counter = 0;

  constructor(readonly handovers = new Handovers()) {}

  /** Takes the Set-Cookie lines of a reply from `url`, and skips those that a browser would. */
  store(url: string, setCookieLines: string[]): void {
    for (const line of setCookieLines) {
      const source = new URL(url);
      const cookie = readCookie(line, source);
      if (cookie !== undefined) this.#add(siteOf(source), cookie);
    }
    this.#forgetIdleSites();
  }

  /**
   * Takes a request's `cookies` for the host of `url`, in place of any with the same names. It takes
   * them only once, so that a retry or a redirect does not undo what the site has set since.
   */
  give(url: string, cookies: Readonly<Record<string, string>>): void {
    const target = new URL(url);
    if (this.handovers.has(cookies, target)) return;
    this.handovers.add(cookies, target);
    const site = siteOf(target);
    for (const [name, value] of Object.entries(cookies)) {
      const cookie = givenCookie(name, value, target);
      this.#keep(site, withoutRivals(cookie, target, this.cookiesOf(site)));
      this.#add(site, cookie);
    }
    this.#forgetIdleSites();
  }

  /** The Cookie header of a request for `url`, or "" if it needs none. */
  headerFor(url: string): string {
    // Until a site has set a cookie, this spares the crawl from loading tough-cookie.
    if (this.#size === 0) return "";
    const target = new URL(url);
    const site = siteOf(target);
    const cookies = this.cookiesOf(site);
    this.#keep(site, cookies);

    const sent = chooseToSend(cookiesToOffer(target, cookies));
    this.#counter += 1;
    for (const cookie of sent) cookie.lastUsed = this.#counter;
    return sent.sort(inHeaderOrder).map(pairFor).join("; ");
  }

  /** Takes back what `cookiesOf` gave, in this process or an earlier one. */
  restore(site: string, kept: KeptCookie[]): void {
    const cookies = [...kept];
    // Workers that share their cookies may each have added one to a site that was nearly full.
    while (cookies.length > MAX_COOKIES_PER_SITE) remove(chooseToEvict(cookies), cookies);
    this.#keep(site, cookies);
    for (const { lastUsed } of cookies) this.#counter = Math.max(this.#counter, lastUsed);
  }

  /** A cookie replaces its older self. One that has already expired only removes it. */
  #add(site: string, cookie: Cookie): void {
    const cookies = this.cookiesOf(site).filter((other) => !takesOver(cookie, other));
    const older = cookies.find((other) => isSameCookie(other, cookie));
    if (older !== undefined) remove(older, cookies);

    if (cookie.expiresAt > Date.now()) {
      if (cookies.length === MAX_COOKIES_PER_SITE) remove(chooseToEvict(cookies), cookies);
      this.#counter += 1;
      cookies.push({
        look: lookOf(cookie.name),
        firstSet: older?.firstSet ?? this.#counter,
        lastSet: this.#counter,
        lastUsed: this.#counter,
        ...cookie,
      });
    }
    this.#keep(site, cookies);
    this.onChange(site);
  }

  /** A new list of the site's cookies, without those that have expired. */
  cookiesOf(site: string): KeptCookie[] {
    const now = Date.now();
    const cookies = this.#sites.get(site) ?? [];
    return cookies.filter((cookie) => cookie.expiresAt > now);
  }

  /** Makes these the site's cookies, and makes it the most recently used site. */
  #keep(site: string, cookies: KeptCookie[]): void {
    this.#forget(site);
    if (cookies.length > 0) this.#sites.set(site, cookies);
    this.#size += cookies.length;
  }

  #forget(site: string): void {
    this.#size -= this.#sites.get(site)?.length ?? 0;
    this.#sites.delete(site);
  }

  #forgetIdleSites(): void {
    if (this.#size <= MAX_COOKIES) return;
    for (const site of this.#sites.keys()) {
      this.#forget(site);
      this.onChange(site);
      if (this.#size <= MAX_COOKIES) return;
    }
  }
}

function isSameCookie(one: Cookie, other: Cookie): boolean {
  return (
    one.name === other.name &&
    one.path === other.path &&
    one.domain === other.domain &&
    one.isHostOnly === other.isHostOnly
  );
}

function remove(cookie: KeptCookie, cookies: KeptCookie[]): void {
  cookies.splice(cookies.indexOf(cookie), 1);
}

/** By RFC 6265: the longer path first, and then the older cookie. */
function inHeaderOrder(one: KeptCookie, other: KeptCookie): number {
  if (one.path.length !== other.path.length) return other.path.length - one.path.length;
  return one.firstSet - other.firstSet;
}
