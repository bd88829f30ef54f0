// What each site may know of this run, beyond what a request itself says.
import { hash } from "node:crypto";
import { cookieNameOf, siteOf } from "#download/cookies/cookie";
import type { Change } from "#stores/cache/story";

/** A cookie that has been set this often is taken to change with every reply. */
const MOST_CHANGES_PER_NAME = 5;
/** Each entry lists its site's changes. A login that comes after these is known by its route alone. */
const MOST_CHANGES = 20;

export class Session {
  /** A hash of all that has been sent to the site by POST and its like, in order. */
  submitted = "";
  submissionsUnderWay = 0;
  /** It is replaced and never changed, so a request can keep the list as it stood. */
  changes: Change[] = [];
  readonly #timesSet = new Map<string, number>();

  noteSubmission(description: string): void {
    this.submitted = hash("sha256", this.submitted + description);
  }

  noteChange(change: Change, setCookieLines: string[]): void {
    if (this.changes.length === MOST_CHANGES) return;
    let isNews = false;
    for (const name of setCookieLines.map(cookieNameOf)) {
      const times = this.#timesSet.get(name) ?? 0;
      this.#timesSet.set(name, times + 1);
      if (times < MOST_CHANGES_PER_NAME) isNews = true;
    }
    if (isNews) this.changes = [...this.changes, change];
  }
}

/** A site has a session from its first cookie on. */
export class Sessions {
  readonly #bySite = new Map<string, Session>();

  find(url: string): Session | undefined {
    // Until there is a cookie, this spares the crawl from loading the list of public suffixes.
    if (this.#bySite.size === 0) return undefined;
    return this.#bySite.get(siteOf(new URL(url)));
  }

  findOrStart(url: string): Session {
    const session = this.find(url) ?? new Session();
    this.#bySite.set(siteOf(new URL(url)), session);
    return session;
  }
}
