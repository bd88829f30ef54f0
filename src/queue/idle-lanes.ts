// A crawl may have 100,000 hosts with nothing in flight, too many to look through for each request.
// Two heaps keep the next one to become ready, and the next one to go, on top.
import TinyQueue from "tinyqueue";
import type { Lane } from "#queue/lane";
import { compareRanks, type Rank } from "#queue/line";

/** A lane as it stood when it was added. A heap's order must not change behind its back. */
interface Entry extends Rank {
  lane: Lane;
  readyAt: number;
}

/** The lanes that have requests in line, and none in flight. */
export class IdleLanes {
  readonly #notYetReady = new TinyQueue<Entry>([], (one, other) => one.readyAt - other.readyAt);
  readonly #ready = new TinyQueue<Entry>([], compareRanks);
  /** These have no time to be sorted by. They are few, since each hold takes up a slot. */
  readonly #held = new Set<Lane>();

  /** Call it when a lane becomes idle, and again if another request becomes its first. */
  add(lane: Lane, now: number): void {
    const { first } = lane.waiting;
    if (first === undefined) return;
    if (lane.host.isHeld) {
      lane.latestEntry = undefined;
      this.#held.add(lane);
      return;
    }
    const entry = { lane, priority: first.priority, arrival: first.arrival, readyAt: lane.readyAt };
    lane.latestEntry = entry;
    if (entry.readyAt <= now) this.#ready.push(entry);
    else this.#notYetReady.push(entry);
  }

  /** When the next lane becomes ready, or Infinity. Ask only after `takeReady` has given nothing. */
  get nextReadyAt(): number {
    return this.#notYetReady.peek()?.readyAt ?? Infinity;
  }

  /** Removes the ready lane whose first request should go first, and gives it. */
  takeReady(now: number): Lane | undefined {
    this.#addNoLongerHeld(now);
    this.#moveReadyOnes(now);
    for (let entry = this.#ready.pop(); entry !== undefined; entry = this.#ready.pop()) {
      const { lane } = entry;
      // A heap cannot remove a lane's earlier entries, so they are skipped.
      if (lane.latestEntry !== entry) continue;
      lane.latestEntry = undefined;
      if (lane.readyAt <= now) return lane;
      // The host has asked for more time, or been held, since this entry was made.
      this.add(lane, now);
    }
    return undefined;
  }

  #addNoLongerHeld(now: number): void {
    for (const lane of this.#held) {
      if (lane.host.isHeld) continue;
      this.#held.delete(lane);
      this.add(lane, now);
    }
  }

  #moveReadyOnes(now: number): void {
    while (this.nextReadyAt <= now) {
      const entry = this.#notYetReady.pop();
      if (entry !== undefined) this.#ready.push(entry);
    }
  }
}
