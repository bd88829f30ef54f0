// What sites have told the crawl, and the next run must know too: cookies, and waits.
import type { CookieJar } from "#download/cookies/jar";
import type { KeptCookie } from "#download/cookies/limits";
import { hostnameOf, type Request } from "#http";
import type { Hosts } from "#queue/hosts";
import type { Journal } from "#stores/job/journal";
import { fromText, toText } from "#stores/plain-data";

/** A shorter wait is over before another run could begin. */
const SHORTEST_KEPT_WAIT = 1000;
/** As for a Retry-After. The next run may have other settings, and must not seem to hang. */
const LONGEST_KEPT_WAIT = 10 * 60_000;

/**
 * Fills the jar from the job, and adds its changes to every write from then on. So a page's cookies
 * are on disk no later than its acknowledgement.
 */
export async function keepCookies(journal: Journal, jar: CookieJar): Promise<void> {
  for await (const { name, value } of journal.scan("cookies")) {
    jar.restore(name, fromText<KeptCookie[]>(value));
  }
  const changedSites = new Set<string>();
  jar.onChange = (site) => {
    changedSites.add(site);
    journal.writeSoon();
  };
  journal.beforeWrite.push(() => {
    for (const site of changedSites) {
      const cookies = jar.cookiesOf(site);
      if (cookies.length === 0) journal.delete(`cookies ${site}`);
      else journal.put(`cookies ${site}`, toText(cookies));
    }
    changedSites.clear();
  });
}

/** After a download: notes until when its host wants to be left alone. */
export function keepWait(journal: Journal, hosts: Hosts, { url }: Request): void {
  const wait = hosts.of(url).readyAt - hosts.clock.now();
  if (wait < SHORTEST_KEPT_WAIT) return;
  const until = Date.now() + Math.min(wait, LONGEST_KEPT_WAIT);
  journal.put(`wait ${hostnameOf(url)}`, String(until));
}

/** Makes each host wait out what is left of its wait from the last run. */
export async function restoreWaits(journal: Journal, hosts: Hosts): Promise<void> {
  for await (const { name, value } of journal.scan("wait")) {
    const wait = Math.min(Number(value) - Date.now(), LONGEST_KEPT_WAIT);
    if (wait > 0) hosts.of(`http://${name}/`).pauseFor(wait);
    else journal.delete(`wait ${name}`);
  }
}
