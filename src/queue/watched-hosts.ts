// Hosts that pass on each reason to slow down, so that a store can tell the other workers.
import { hostnameOf } from "#http";
import type { Clock } from "#loop";
import { Host, Hosts } from "#queue/hosts";

/** In ms: the least gap from now on, or how long to stay away once. */
export type SlowDown = { crawlDelay: number } | { pause: number };

export class WatchedHosts extends Hosts {
  onSlowDown = (_hostname: string, _by: SlowDown): void => {};
  /** The setting of that name. */
  readonly leastGap: number;
  readonly #byName = new Map<string, Host>();

  constructor(clock: Clock, delay: number) {
    super(clock, delay);
    this.leastGap = delay;
  }

  /** It keeps its own Map, since Hosts is an exercise, and so has only its public members. */
  override of(url: string): Host {
    const hostname = hostnameOf(url);
    let host = this.#byName.get(hostname);
    if (host === undefined) {
      host = new WatchedHost(this, this.leastGap, (by) => this.onSlowDown(hostname, by));
      this.#byName.set(hostname, host);
    }
    return host;
  }
}

class WatchedHost extends Host {
  readonly #clock: Clock;
  readonly #report: (by: SlowDown) => void;

  constructor(hosts: Hosts, delay: number, report: (by: SlowDown) => void) {
    super(hosts, delay);
    this.#clock = hosts.clock;
    this.#report = report;
  }

  override slowDownTo(delay: number): void {
    super.slowDownTo(delay);
    if (delay > 0) this.#report({ crawlDelay: delay });
  }

  override pauseFor(wait: number): void {
    super.pauseFor(wait);
    this.#reportPause();
  }

  /** Failures in a row widen the gap. */
  override noteFailure(isRetry: boolean): void {
    super.noteFailure(isRetry);
    this.#reportPause();
  }

  #reportPause(): void {
    const pause = this.readyAt - this.#clock.now();
    if (pause > 0) this.#report({ pause });
  }
}
