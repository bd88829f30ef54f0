// The cookie jar is in Redis, so that a login made by one worker holds for all. Each download reads
// its site's cookies afresh, and ends only when those that its reply sets are stored.
import type { Middleware } from "#download/chain";
import { siteOf } from "#download/cookies/cookie";
import type { Handovers } from "#download/cookies/given";
import { CookieJar } from "#download/cookies/jar";
import type { KeptCookie } from "#download/cookies/limits";
import { setCookieLinesOf } from "#download/cookies/set-cookie";
import { cookies } from "#download/middleware/cookies";
import { Request } from "#http";
import { fromText, toText } from "#stores/plain-data";
import type { Ledger } from "#stores/redis/ledger";

/** A jar with one site's cookies as they are in Redis now. */
interface SiteJar {
  jar: CookieJar;
  /** Stores only what has changed, so that two workers do not undo each other's cookies. */
  save(): Promise<void>;
}

/** Takes the place of the cookies middleware, and uses it. */
export function sharedCookies(ledger: Ledger, handovers: Handovers): Middleware {
  async function openJar(url: string): Promise<SiteJar> {
    const site = siteOf(new URL(url));
    const before = await ledger.readCookies(site);
    const jar = new CookieJar(handovers);
    const kept = [...before.values()].map((json) => fromText<KeptCookie>(json));
    jar.restore(site, kept);
    return { jar, save: () => saveChanges(site, before, jar.cookiesOf(site)) };
  }

  async function saveChanges(
    site: string,
    before: Map<string, string>,
    after: KeptCookie[],
  ): Promise<void> {
    const changed = new Map<string, string>();
    const removed = new Map(before);
    for (const cookie of after) {
      const field = fieldOf(cookie);
      const json = toJson(cookie);
      if (before.get(field) !== json) changed.set(field, json);
      removed.delete(field);
    }
    if (changed.size > 0 || removed.size > 0) await ledger.writeCookies(site, changed, removed);
  }

  return async (request, next) => {
    const sending = await openJar(request.url);
    const result = await cookies(sending.jar)(request, async (withCookies) => {
      // The request may have brought cookies of its own.
      await sending.save();
      return next(withCookies);
    });
    if (result instanceof Request) return result;
    const lines = setCookieLinesOf(result);
    if (lines.length === 0) return result;

    // Other workers may have changed the site's cookies during the download.
    const receiving = await openJar(result.url);
    receiving.jar.store(result.url, lines);
    await receiving.save();
    return result;
  };
}

/** A cookie replaces another exactly when these four are the same. */
function fieldOf({ name, domain, path, isHostOnly }: KeptCookie): string {
  return JSON.stringify([name, domain, path, isHostOnly]);
}

/** It leaves out when the cookie was last sent, which is no change worth storing. */
function toJson(cookie: KeptCookie): string {
  return toText({ ...cookie, lastUsed: cookie.lastSet });
}
