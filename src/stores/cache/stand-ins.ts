// The cookies of one site that came from the disk, and the real cookies that are sent in their place.
import { sendWithHeaders } from "#download/borrowed-headers";
import type { Next } from "#download/chain";
import { CookieJar, cookieNameOf } from "#download/cookies/jar";
import { setCookieLinesOf } from "#download/cookies/set-cookie";
import type { HttpResponse, Request } from "#http";
import { hashOf, pairIn, pairsOf } from "#stores/cache/cookie-text";

/** A request that carried or got cookies. The disk answered it, so the site has not seen it. */
export interface Hit {
  request: Request;
  entryName: string;
  status: number;
  setCookieLines: string[];
}

export class StandIns {
  /** The `name=value` to send for each stand-in whose hit has been repeated. "" is for none. */
  readonly #realPairs = new Map<string, string>();
  /** The cookies that only a repeat has set, so that they have no stand-in. */
  readonly #extras = new CookieJar();
  readonly #extraNames = new Set<string>();

  /** A cookie that the site has just set is real, even if the disk gave the same one before. */
  noteDownload(response: HttpResponse): void {
    for (const line of setCookieLinesOf(response)) {
      this.#realPairs.delete(hashOf(line));
      if (this.#extraNames.has(cookieNameOf(line))) this.#extras.store(response.url, [line]);
    }
  }

  /** Matches the cookies of the hit with those of its repeat, by their names. */
  noteRepeat(hit: Hit, freshLines: string[]): void {
    const carried = pairsOf(hit.request);
    const believed = byName([...carried, ...hit.setCookieLines]);
    const real = byName([...carried.map((pair) => this.#realPairFor(pair)), ...freshLines]);

    for (const line of [...hit.setCookieLines, ...freshLines]) {
      const name = cookieNameOf(line);
      const standIn = believed.get(name);
      if (standIn === undefined) this.#extraNames.add(name);
      else this.#realPairs.set(hashOf(standIn), real.get(name) ?? "");
    }
    const extras = freshLines.filter((line) => this.#extraNames.has(cookieNameOf(line)));
    this.#extras.store(hit.request.url, extras);
  }

  /** Sends the request with real cookies only. Every hit must have been repeated. */
  sendWithRealCookies(request: Request, next: Next): ReturnType<Next> {
    const carried = pairsOf(request);
    const hasSwaps = this.#realPairs.size > 0 || this.#extraNames.size > 0;
    if (!hasSwaps || carried.length === 0) return next(request);
    const real = carried.map((pair) => this.#realPairFor(pair));
    const takenNames = real.map(cookieNameOf);
    const extras = this.#extras.headerFor(request.url).split("; ");
    const added = extras.filter((pair) => !takenNames.includes(cookieNameOf(pair)));
    const pairs = [...real, ...added].filter((pair) => pair !== "");
    return sendWithHeaders(request, { cookie: pairs.length > 0 ? pairs.join("; ") : null }, next);
  }

  #realPairFor(pair: string): string {
    return this.#realPairs.get(hashOf(pair)) ?? pair;
  }
}

/** The last pair of each name. */
function byName(pairsOrSetCookieLines: string[]): Map<string, string> {
  return new Map(pairsOrSetCookieLines.map((text) => [cookieNameOf(text), pairIn(text)]));
}
