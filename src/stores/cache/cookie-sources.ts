// Where each cookie came from: a site's reply, or the spider or a middleware. Cookies are known here
// by their hashes, since a site may set a new one of 4 kB in every reply.
import { hash } from "node:crypto";
import { cookieNameOf } from "#download/cookies/cookie";
import type { Request } from "#http";

export class CookieSources {
  readonly #own = new Set<string>();
  /** For each cookie that a site has set, the names of the entries that set it. */
  readonly #setBySites = new Map<string, string[]>();

  /** Takes a request as the spider made it, before the jar has added anything. */
  noteGiven(request: Request): void {
    const given = Object.entries(request.cookies ?? {}).map(([name, value]) => `${name}=${value}`);
    for (const pair of [...given, ...pairsOf(request)]) this.#own.add(hashOf(pair));
  }

  /** `entryName` is left out for a reply that can have no entry. */
  noteSet(setCookieLines: string[], entryName?: string): void {
    for (const line of setCookieLines) {
      const cookie = hashOf(line);
      const entryNames = this.#setBySites.get(cookie) ?? [];
      if (entryName !== undefined) entryNames.push(entryName);
      this.#setBySites.set(cookie, entryNames);
    }
  }

  /** The request's cookies that no site gave us. One stays ours if a site later sets it as well. */
  ownCookiesOf(request: Request): string[] {
    const cookies = pairsOf(request).map(hashOf);
    for (const cookie of cookies) {
      if (!this.#setBySites.has(cookie)) this.#own.add(cookie);
    }
    return cookies.filter((cookie) => this.#own.has(cookie));
  }

  /** The entries that set a cookie which the request carried and its reply did not replace. */
  takeEntriesBehind(request: Request, setCookieLines: string[]): string[] {
    const isReplaced = (pair: string): boolean =>
      setCookieLines.some(
        (line) => cookieNameOf(line) === cookieNameOf(pair) && hashOf(line) !== hashOf(pair),
      );
    const lasting = pairsOf(request).filter((pair) => !isReplaced(pair));
    // `splice` empties each list, so no entry is given twice.
    return lasting.flatMap((pair) => this.#setBySites.get(hashOf(pair))?.splice(0) ?? []);
  }
}

function pairsOf({ headers }: Request): string[] {
  return headers.get("cookie")?.split(";") ?? [];
}

/** The jar drops the spaces around a name and a value, and the "=" of a cookie with no name. */
function hashOf(pairOrSetCookieLine: string): string {
  const [pair = ""] = pairOrSetCookieLine.split(";", 1);
  const [name = "", ...afterEquals] = pair.split("=");
  const parts = [name.trim(), afterEquals.join("=").trim()];
  return hash("sha256", parts.filter((part) => part !== "").join("="), "base64");
}
