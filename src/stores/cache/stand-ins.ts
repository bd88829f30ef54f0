// The cookies of one site that came from the disk, and the real cookies that are sent in their place.
import { sendWithHeaders } from "#download/borrowed-headers";
import type { Next } from "#download/chain";
import { cookieNameOf, type CookieJar } from "#download/cookies/jar";
import type { Request } from "#http";
import { hashOf, pairIn, pairsOf } from "#stores/cache/cookie-text";
import type { Hit } from "#stores/cache/hit";

export class StandIns {
  readonly #jar: CookieJar;
  /** The hit that set each stand-in, by the stand-in's hash. */
  readonly #setters = new Map<string, Hit>();
  /** The `name=value` to send for each stand-in whose hit has been repeated. "" is for none. */
  readonly #realPairs = new Map<string, string>();
  /** The names of cookies that only a repeat has set, so that they have no stand-in. */
  readonly #newNames = new Set<string>();

  constructor(jar: CookieJar) {
    this.#jar = jar;
  }

  noteHit(hit: Hit): void {
    const carried = pairsOf(hit.request).map(hashOf);
    for (const cookie of hit.setCookieLines.map(hashOf)) {
      // Some sites send back the cookie that they were sent.
      if (!carried.includes(cookie)) this.#setters.set(cookie, hit);
    }
  }

  /** A cookie that the site has just set is real, even if the disk gave the same one before. */
  noteDownload(setCookieLines: string[]): void {
    for (const cookie of setCookieLines.map(hashOf)) {
      this.#setters.delete(cookie);
      this.#realPairs.delete(cookie);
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
      if (standIn === undefined) {
        this.#newNames.add(name);
        this.#jar.store(hit.request.url, [line]);
      } else {
        this.#realPairs.set(hashOf(standIn), real.get(name) ?? "");
      }
    }
  }

  settersOf(request: Request): Hit[] {
    return pairsOf(request).flatMap((pair) => this.#setters.get(hashOf(pair)) ?? []);
  }

  /** Sends the request with real cookies only. The hits of `settersOf` must have been repeated. */
  sendWithRealCookies(request: Request, next: Next): ReturnType<Next> {
    const carried = pairsOf(request);
    if (this.#realPairs.size === 0 || carried.length === 0) return next(request);
    const real = carried.map((pair) => this.#realPairFor(pair)).filter((pair) => pair !== "");
    const pairs = [...real, ...this.#newPairsFor(request.url, real.map(cookieNameOf))];
    return sendWithHeaders(request, { cookie: pairs.length > 0 ? pairs.join("; ") : null }, next);
  }

  #realPairFor(pair: string): string {
    return this.#realPairs.get(hashOf(pair)) ?? pair;
  }

  /** The request got its cookies from the jar before the repeats could add these. */
  #newPairsFor(url: string, takenNames: string[]): string[] {
    if (this.#newNames.size === 0) return [];
    return this.#jar
      .headerFor(url)
      .split("; ")
      .filter((pair) => this.#newNames.has(cookieNameOf(pair)))
      .filter((pair) => !takenNames.includes(cookieNameOf(pair)))
      .filter((pair) => !this.#setters.has(hashOf(pair)));
  }
}

/** The last pair of each name. */
function byName(pairsOrSetCookieLines: string[]): Map<string, string> {
  return new Map(pairsOrSetCookieLines.map((text) => [cookieNameOf(text), pairIn(text)]));
}
