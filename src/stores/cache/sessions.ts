// What each site may know of this run, beyond what a request itself says.
import { hash } from "node:crypto";
import { cookieNameOf, siteOf } from "#download/cookies/cookie";
import type { CookieJar } from "#download/cookies/jar";
import type { Hit } from "#stores/cache/hit";
import { StandIns } from "#stores/cache/stand-ins";
import type { Change } from "#stores/cache/story";
import { Tokens } from "#stores/cache/tokens";

/** A cookie that has been set this often is taken to change with every reply. */
const MOST_CHANGES_PER_NAME = 5;
/** A login may set no cookie. Such replies are counted under this name, which no cookie can have. */
const NO_COOKIE = ";";
/** Each entry lists its site's changes. A login that comes after these is known by its route alone. */
const MOST_CHANGES = 20;

export class Session {
  /** A hash of all that has been sent to the site by POST and its like, in order. */
  submitted = "";
  submissionsUnderWay = 0;
  /** It is replaced and never changed, so a request can keep the list as it stood. */
  changes: Change[] = [];
  /** Those of the changes that came from the disk. */
  readonly changeHits: Hit[] = [];
  readonly standIns: StandIns;
  readonly tokens = new Tokens();
  readonly #timesSet = new Map<string, number>();

  constructor(jar: CookieJar) {
    this.standIns = new StandIns(jar);
  }

  noteSubmission(description: string): void {
    this.submitted = hash("sha256", this.submitted + description);
  }

  noteChange(change: Change, setCookieLines: string[], hit: Hit | undefined): void {
    if (this.changes.length === MOST_CHANGES) return;
    const names = setCookieLines.length > 0 ? setCookieLines.map(cookieNameOf) : [NO_COOKIE];
    let isNews = false;
    for (const name of names) {
      const times = this.#timesSet.get(name) ?? 0;
      this.#timesSet.set(name, times + 1);
      if (times < MOST_CHANGES_PER_NAME) isNews = true;
    }
    if (!isNews) return;
    this.changes = [...this.changes, change];
    if (hit !== undefined) this.changeHits.push(hit);
  }
}

/** A site has a session from its first cookie on. */
export class Sessions {
  readonly #bySite = new Map<string, Session>();
  readonly #jar: CookieJar;

  constructor(jar: CookieJar) {
    this.#jar = jar;
  }

  find(url: string): Session | undefined {
    // Until there is a cookie, this spares the crawl from loading the list of public suffixes.
    if (this.#bySite.size === 0) return undefined;
    return this.#bySite.get(siteOf(new URL(url)));
  }

  findOrStart(url: string): Session {
    const session = this.find(url) ?? new Session(this.#jar);
    this.#bySite.set(siteOf(new URL(url)), session);
    return session;
  }
}
