// Where each cookie came from: a site's reply, or the spider or a middleware.
import type { Request } from "#http";
import { hashOf, pairsOf } from "#stores/cache/cookie-text";

export class CookieSources {
  readonly #own = new Set<string>();
  readonly #setBySites = new Set<string>();

  /** Takes a request as the spider made it, before the jar has added anything. */
  noteGiven(request: Request): void {
    const given = Object.entries(request.cookies ?? {}).map(([name, value]) => `${name}=${value}`);
    for (const pair of [...given, ...pairsOf(request)]) this.#own.add(hashOf(pair));
  }

  noteSet(setCookieLines: string[]): void {
    for (const line of setCookieLines) this.#setBySites.add(hashOf(line));
  }

  /** The request's cookies that no site gave us. One stays ours if a site later sets it as well. */
  ownCookiesOf(request: Request): string[] {
    const cookies = pairsOf(request).map(hashOf);
    for (const cookie of cookies) {
      if (!this.#setBySites.has(cookie)) this.#own.add(cookie);
    }
    return cookies.filter((cookie) => this.#own.has(cookie));
  }
}
