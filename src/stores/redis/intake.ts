// Brings requests from Redis one at a time, and only for a slot that is free now. A worker that
// took more would sit on them while the others had nothing to do.
import { hostnameOf, type Request } from "#http";
import { toError, type Timer } from "#loop";
import type { Lease, Leases } from "#stores/redis/leases";
import type { Ledger } from "#stores/redis/ledger";
import type { HostLoad, Ticket } from "#stores/redis/messages";
import type { Outbox } from "#stores/redis/outbox";
import type { Parcels } from "#stores/redis/parcels";
import type { StoreParts } from "#stores/store";

/** How often a worker with a free slot asks whether the others have found anything, in ms. */
const POLL_INTERVAL = 100;

export interface IntakeParts extends Pick<StoreParts, "engine" | "reactor" | "hosts" | "fail"> {
  ledger: Ledger;
  leases: Leases;
  outbox: Outbox;
  parcels: Parcels;
  /** Puts the request back in its line, and ends its job. */
  handBack(ticket: Ticket): void;
}

export class Intake {
  /** The requests that the Engine has been given, until Redis has their acknowledgement. */
  readonly givenOut = new Map<Request, Ticket>();
  readonly #parts: IntakeParts;
  #ready: { request: Request; ticket: Ticket } | undefined;
  #fetching: Promise<void> | undefined;
  /** True if the Engine asked again during a fetch, which may have missed what woke it. */
  #wasAskedAgain = false;
  #timer: Timer | undefined;
  #isStopped = false;

  constructor(parts: IntakeParts) {
    this.#parts = parts;
  }

  /** Gives the request that has come, or else sends for one and wakes the Engine later. */
  next(): Request | undefined {
    const ready = this.#ready;
    if (ready !== undefined) {
      this.#ready = undefined;
      this.givenOut.set(ready.request, ready.ticket);
      return ready.request;
    }
    this.#wasAskedAgain = this.#fetching !== undefined;
    this.#fetching ??= this.#fetchAndWake();
    return undefined;
  }

  /** A fetch that fails from now on fails no crawl: closing the connection is what ends it. */
  stop(): void {
    this.#isStopped = true;
  }

  /** Hands back every request that this worker still holds. */
  async close(): Promise<void> {
    await this.#fetching;
    if (this.#ready !== undefined) this.#parts.handBack(this.#ready.ticket);
    for (const ticket of this.givenOut.values()) this.#parts.handBack(ticket);
  }

  async #fetchAndWake(): Promise<void> {
    const { engine, reactor } = this.#parts;
    this.#timer?.cancel();
    try {
      const wait = await this.#fetch();
      if (wait === 0 || this.#wasAskedAgain) engine.wake();
      else this.#timer = reactor.callLater(wait, () => engine.wake());
    } catch (thrown) {
      if (!this.#isStopped) this.#parts.fail(toError(thrown));
    }
    this.#fetching = undefined;
  }

  /** Gives the ms after which the Engine should ask again. */
  async #fetch(): Promise<number> {
    const { ledger, leases, outbox } = this.#parts;
    // A job that is there already is a dead worker's, or one that another has only just added.
    let lease = await leases.take();
    if (lease === undefined) {
      // What we have just found may be the one to go next, such as a redirect's target.
      await outbox.flush();
      const { ticket, wait = POLL_INTERVAL } = await ledger.offer(this.#loads());
      if (ticket === undefined) return Math.min(wait, POLL_INTERVAL);
      await leases.add(ticket);
      lease = await leases.take();
    }
    if (lease !== undefined) await this.#accept(lease);
    return 0;
  }

  async #accept(lease: Lease): Promise<void> {
    const { ledger, parcels, handBack } = this.#parts;
    // An abandoned request goes back to its line, because by now its host may not be ready.
    const parcel = lease.wasAbandoned ? undefined : await ledger.collect(lease);
    if (parcel === undefined) {
      handBack(lease);
      return;
    }
    try {
      this.#ready = { request: parcels.unpack(parcel), ticket: lease };
    } catch (thrown) {
      handBack(lease);
      throw thrown;
    }
  }

  /** The hosts in this worker's slots. Redis prefers any other, so that none can take them all. */
  #loads(): Map<string, HostLoad> {
    const { engine, hosts } = this.#parts;
    const loads = new Map<string, HostLoad>();
    for (const { url } of engine.slots.downloads.values()) {
      const hostname = hostnameOf(url);
      const inFlight = (loads.get(hostname)?.inFlight ?? 0) + 1;
      loads.set(hostname, { inFlight, isHeld: hosts.of(url).isHeld });
    }
    return loads;
  }
}
