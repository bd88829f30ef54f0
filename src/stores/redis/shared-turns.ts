// A host must not be asked more often because there are more workers. So Redis keeps each host's
// last start, and hears of every Crawl-delay and Retry-After that any worker meets.
import { setTimeout as sleep } from "node:timers/promises";
import type { Middleware } from "#download/chain";
import { hostnameOf } from "#http";
import type { WatchedHosts } from "#queue/watched-hosts";
import type { Ledger } from "#stores/redis/ledger";

/**
 * The throttle, for all workers at once. Redis gives a request out only when its host is ready, so
 * there is seldom a wait.
 */
export function sharedTurns(ledger: Ledger, hosts: WatchedHosts): Middleware {
  hosts.onSlowDown = (hostname, by) => {
    // The ledger itself fails the crawl if this goes wrong.
    ledger.slowDown(hostname, by).catch(() => {});
  };

  return async (request, next) => {
    const hostname = hostnameOf(request.url);
    let wait = await ledger.takeTurn(hostname);
    while (wait > 0) {
      // Redis's time is real, whatever the Reactor's is. This timer keeps no process alive.
      await sleep(Math.min(wait, 60_000), undefined, { ref: false });
      wait = await ledger.takeTurn(hostname);
    }
    return next(request);
  };
}
