import type { Request } from "#http";
import type { Reactor, Timer } from "#loop";
import type { Host, Hosts } from "#queue/hosts";
import { IdleLanes } from "#queue/idle-lanes";
import { Lane } from "#queue/lane";
import { compareRanks } from "#queue/line";
import type { Queue } from "#queue/queue";

/**
 * The default queue. It keeps a line for each host, and gives out a request only when its host is
 * ready, so one slow host cannot fill the slots with requests that only wait.
 */
export class HostQueue implements Queue {
  size = 0;
  readonly #reactor: Reactor;
  readonly #hosts: Hosts;
  readonly #lanes = new Map<Host, Lane>();
  /** The lanes with a request in flight. There are no more of them than there are slots. */
  readonly #busy = new Set<Lane>();
  readonly #idle = new IdleLanes();
  #arrivals = 0;
  #wake = (): void => {};
  #wakeTimer: Timer | undefined;

  constructor(reactor: Reactor, hosts: Hosts) {
    this.#reactor = reactor;
    this.#hosts = hosts;
  }

  open(wake: () => void): void {
    this.#wake = wake;
    // A host's requests are held back while its robots.txt is fetched. Wake when that is over.
    this.#hosts.onHoldEnded = wake;
  }

  /** A retry counts in `size` at once, but joins its line only when its wait is over. */
  enqueue(request: Request): void {
    this.size += 1;
    const wait = request.notBefore - this.#reactor.clock.now();
    if (wait <= 0) {
      this.#joinLine(request);
      return;
    }
    this.#reactor.callLater(wait, () => {
      this.#joinLine(request);
      this.#wake();
    });
  }

  /** The first request of the ready host that has the fewest in flight. */
  next(): Request | undefined {
    this.#wakeTimer?.cancel();
    const now = this.#reactor.clock.now();
    // An idle lane has none in flight, so it wins over any busy one.
    const lane = this.#idle.takeReady(now) ?? this.#bestBusyLane(now);
    if (lane === undefined) {
      this.#wakeWhenReady(now);
      return undefined;
    }
    this.size -= 1;
    this.#busy.add(lane);
    lane.noteHandedOut(now);
    return lane.waiting.takeFirst();
  }

  release(request: Request): void {
    const lane = this.#laneOf(request);
    lane.noteReleased();
    if (lane.inFlight > 0) return;
    this.#busy.delete(lane);
    if (lane.waiting.first === undefined) this.#lanes.delete(lane.host);
    else this.#idle.add(lane, this.#reactor.clock.now());
  }

  #joinLine(request: Request): void {
    this.#arrivals += 1;
    const lane = this.#laneOf(request);
    const arrival = this.#arrivals;
    lane.waiting.add(request, arrival);
    const wentToFront = lane.waiting.first?.arrival === arrival;
    // An idle lane is ranked by its first request, so it is added again when that changes.
    if (wentToFront && lane.inFlight === 0) this.#idle.add(lane, this.#reactor.clock.now());
  }

  #laneOf(request: Request): Lane {
    const host = this.#hosts.of(request.url);
    let lane = this.#lanes.get(host);
    if (lane === undefined) {
      lane = new Lane(host);
      this.#lanes.set(host, lane);
    }
    return lane;
  }

  #bestBusyLane(now: number): Lane | undefined {
    let best: Lane | undefined;
    for (const lane of this.#busy) {
      // A lane with an empty line is never ready: its `readyAt` is Infinity.
      if (lane.readyAt > now) continue;
      if (best === undefined || goesBefore(lane, best)) best = lane;
    }
    return best;
  }

  #wakeWhenReady(now: number): void {
    let earliest = this.#idle.nextReadyAt;
    for (const lane of this.#busy) earliest = Math.min(earliest, lane.readyAt);
    if (earliest === Infinity) return;
    this.#wakeTimer = this.#reactor.callLater(earliest - now, this.#wake);
  }
}

/** The one with fewer in flight goes first, and after that the one with the better request. */
function goesBefore(one: Lane, other: Lane): boolean {
  if (one.inFlight !== other.inFlight) return one.inFlight < other.inFlight;
  // Only for the compiler: both lanes are ready, so each has a first request.
  if (one.waiting.first === undefined || other.waiting.first === undefined) return false;
  return compareRanks(one.waiting.first, other.waiting.first) < 0;
}
