import type { Host } from "#queue/hosts";
import { Line } from "#queue/line";

/** All that the host queue has for one host: its line, and the requests that are in slots. */
export class Lane {
  readonly host: Host;
  readonly waiting = new Line();
  inFlight = 0;
  /** What stands for this lane in the heaps of IdleLanes, while it is there. */
  latestEntry: object | undefined;
  /**
   * When a request was last given a slot. It takes a moment to reach the network, and until then
   * the Host does not know of it.
   */
  #handedOutAt = -Infinity;

  constructor(host: Host) {
    this.host = host;
  }

  /** The earliest time at which the first request in line may go. Infinity if we cannot tell. */
  get readyAt(): number {
    if (this.waiting.first === undefined || this.host.isHeld) return Infinity;
    return Math.max(this.host.readyAt, this.#handedOutAt + this.host.gap);
  }

  noteHandedOut(now: number): void {
    this.inFlight += 1;
    this.#handedOutAt = now;
  }

  noteReleased(): void {
    this.inFlight -= 1;
    // If the request was sent, the Host knows by now. If a middleware answered it, no delay is due.
    this.#handedOutAt = -Infinity;
  }
}
