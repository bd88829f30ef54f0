// The one place that knows when a host may be sent another request. The queue asks, so that waiting
// holds no slot. The throttle and robots.txt tell it what the host has said and done.
import { hostnameOf } from "#http";
import type { Clock } from "#loop";

/** Each further failure in a row widens the gap between a host's downloads by this many ms. */
const GAP_PER_FAILURE = 50;
const WIDEST_FAILURE_GAP = 5000;
/** After this many ms of failures the gap is dropped, so that a dead host's requests fail fast. */
export const PATIENCE = 60_000;

/** What we know of one host name. All times are on the Reactor's clock. */
export class Host {
  /** The least time between the starts of two downloads. */
  #delay: number;
  #lastStart = -Infinity;
  #pausedUntil = -Infinity;
  #failuresInARow = 0;
  #failingSince = 0;
  #holds = 0;
  readonly #hosts: Hosts;

  constructor(hosts: Hosts, delay: number) {
    this.#hosts = hosts;
    this.#delay = delay;
  }

  /** How far apart downloads must start: by the delay, or by more while the host is failing. */
  get gap(): number {
    if (this.#failuresInARow < 2) return this.#delay;
    const isWorthWaitingFor = this.#hosts.clock.now() < this.#failingSince + PATIENCE;
    if (!isWorthWaitingFor) return this.#delay;
    const failureGap = Math.min((this.#failuresInARow - 1) * GAP_PER_FAILURE, WIDEST_FAILURE_GAP);
    return Math.max(this.#delay, failureGap);
  }

  /** The earliest time at which a download may start. */
  get readyAt(): number {
    return Math.max(this.#lastStart + this.gap, this.#pausedUntil);
  }

  /** True while one request fetches robots.txt, for which the others would only have to wait. */
  get isHeld(): boolean {
    return this.#holds > 0;
  }

  /** Holds the host's queued requests back for as long as `work` runs. */
  async holdDuring(work: () => Promise<void>): Promise<void> {
    this.#holds += 1;
    try {
      await work();
    } finally {
      this.#holds -= 1;
      this.#hosts.onHoldEnded();
    }
  }

  /** For a Crawl-delay. It never shortens the delay. */
  slowDownTo(delay: number): void {
    this.#delay = Math.max(this.#delay, delay);
  }

  /** For a Retry-After. It never shortens a pause. */
  pauseFor(wait: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, this.#hosts.clock.now() + wait);
  }

  noteStart(): void {
    this.#lastStart = this.#hosts.clock.now();
  }

  /** The host gave a reply that needs no retry, so it is up. */
  noteAnswer(): void {
    this.#failuresInARow = 0;
  }

  /** A download failed in a way that may be temporary. */
  noteFailure(isRetry: boolean): void {
    if (this.#failuresInARow === 0) {
      // A page that fails again on a host that is otherwise well is a broken page, not an outage.
      if (isRetry) return;
      this.#failingSince = this.#hosts.clock.now();
    }
    this.#failuresInARow += 1;
  }
}

/** Every host of one crawl, by name. */
export class Hosts {
  readonly clock: Clock;
  /** The queue sets this, to hear that a host may be ready sooner than any timer would tell it. */
  onHoldEnded = (): void => {};
  readonly #delay: number;
  readonly #byName = new Map<string, Host>();

  constructor(clock: Clock, delay: number) {
    this.clock = clock;
    this.#delay = delay;
  }

  /** The same Host for every URL with one host name, whatever the scheme and the port. */
  of(url: string): Host {
    const hostname = hostnameOf(url);
    let host = this.#byName.get(hostname);
    if (host === undefined) {
      host = new Host(this, this.#delay);
      this.#byName.set(hostname, host);
    }
    return host;
  }
}
