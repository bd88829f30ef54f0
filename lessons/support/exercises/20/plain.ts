import type { Request } from "#http";
import type { Reactor } from "#loop";
import type { Host, Hosts } from "#queue/hosts";
import type { Queue } from "#queue/queue";

interface Lane {
  host: Host;
  waiting: { request: Request; arrival: number }[];
  inFlight: number;
  handedOutAt: number;
}

export class HostQueue implements Queue {
  size = 0;
  readonly #reactor: Reactor;
  readonly #hosts: Hosts;
  readonly #lanes = new Map<Host, Lane>();
  #arrivals = 0;
  #wake = (): void => {};

  constructor(reactor: Reactor, hosts: Hosts) {
    this.#reactor = reactor;
    this.#hosts = hosts;
  }

  open(wake: () => void): void {
    this.#wake = wake;
    this.#hosts.onHoldEnded = wake;
  }

  enqueue(request: Request): void {
    this.size += 1;
    this.#arrivals += 1;
    this.#laneOf(request).waiting.push({ request, arrival: this.#arrivals });
  }

  next(): Request | undefined {
    const now = this.#reactor.clock.now();
    let best: Lane | undefined;
    let earliest = Infinity;
    for (const lane of this.#lanes.values()) {
      if (lane.waiting.length === 0 || lane.host.isHeld) continue;
      const readyAt = Math.max(lane.host.readyAt, lane.handedOutAt + lane.host.gap);
      if (readyAt > now) earliest = Math.min(earliest, readyAt);
      else if (best === undefined || goesBefore(lane, best)) best = lane;
    }
    if (best === undefined) {
      if (earliest < Infinity) this.#reactor.callLater(earliest - now, this.#wake);
      return undefined;
    }
    this.size -= 1;
    best.inFlight += 1;
    best.handedOutAt = now;
    return best.waiting.shift()?.request;
  }

  release(request: Request): void {
    this.#laneOf(request).inFlight -= 1;
  }

  #laneOf(request: Request): Lane {
    const host = this.#hosts.of(request.url);
    let lane = this.#lanes.get(host);
    if (lane === undefined) {
      lane = { host, waiting: [], inFlight: 0, handedOutAt: -Infinity };
      this.#lanes.set(host, lane);
    }
    return lane;
  }
}

function goesBefore(one: Lane, other: Lane): boolean {
  if (one.inFlight !== other.inFlight) return one.inFlight < other.inFlight;
  return firstArrivalOf(one) < firstArrivalOf(other);
}

function firstArrivalOf(lane: Lane): number {
  return lane.waiting[0]?.arrival ?? Infinity;
}
