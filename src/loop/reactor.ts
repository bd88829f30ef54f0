import { setImmediate as yieldToNode } from "node:timers/promises";
import TinyQueue from "tinyqueue";
import { runGuarded } from "#loop/errors";

/** The source of time, in milliseconds. The real one is Node's own `performance`. */
export type Clock = { now(): number; jumpTo?(time: number): void };
/** `order` keeps calls of the same `time` first in, first out. A cancelled call has no `action`. */
type Call = { time: number; order: number; action?: () => void };

/** The event loop: it runs each call when its time comes, and sleeps in between. */
export class Reactor {
  /** A heap: `push` takes calls in any order, while `peek` and `pop` give the earliest. */
  readonly #calls = new TinyQueue<Call>([], (a, b) => a.time - b.time || a.order - b.order);
  #callsMade = 0;
  /** Cuts the current sleep short. Harmless while the loop is awake. */
  #wake = (): void => {};
  /** Called by `stop()`, so that work begun for this loop can end with it. */
  readonly onStop = new Set<() => void>();
  isStopped = false;

  constructor(readonly clock: Clock = performance) {}

  /** Runs `action` on a later turn, `delay` ms or more from now, unless it is cancelled. Wakes the loop. */
  callLater(delay: number, action: () => void): { cancel(): void } {
    const call: Call = { time: this.clock.now() + (delay > 0 ? delay : 0), order: this.#callsMade++, action };
    this.#calls.push(call);
    this.#wake();
    return { cancel: () => (call.action = undefined) };
  }

  /** Turns until `stop()`. A turn lets Node's I/O run, then runs the due calls, or sleeps if none is due. */
  async run(): Promise<void> {
    while (!this.isStopped) {
      // Awaiting a plain promise would not do: Node reads its sockets only once all of those have run.
      await yieldToNode();
      if (this.#nextTime() <= this.clock.now()) this.#runDueCalls();
      else if (!this.isStopped) await this.#sleep();
    }
  }

  /** Ends `run()` for good. The call in progress finishes, and no other starts. */
  stop(): void {
    this.isStopped = true;
    for (const cleanUp of this.onStop) cleanUp();
    this.#wake();
  }

  /** Runs the calls due by now, earliest first, each guarded. What they schedule waits for the next turn. */
  #runDueCalls(): void {
    const now = this.clock.now();
    const due: Call[] = [];
    while (this.#nextTime() <= now) due.push(this.#calls.pop()!);
    for (const call of due) if (call.action && !this.isStopped) runGuarded(call.action);
  }

  /** When the earliest call that is not cancelled falls due, or Infinity. That call is left on top. */
  #nextTime(): number {
    while (this.#calls.length > 0 && !this.#calls.peek()?.action) this.#calls.pop();
    return this.#calls.peek()?.time ?? Infinity;
  }

  /** Resolves at `#nextTime()` or on `#wake()`. Its timer is what keeps the process alive. */
  async #sleep(): Promise<void> {
    const time = this.#nextTime();
    if (this.clock.jumpTo && time !== Infinity) return this.clock.jumpTo(time);
    // Node fires a timer of 2 ** 31 ms or more at once.
    const timer = setTimeout(() => this.#wake(), Math.min(Math.max(time - this.clock.now(), 1), 2 ** 30));
    await new Promise<void>((resolve) => (this.#wake = resolve));
    clearTimeout(timer);
  }
}

/** A wait in the Reactor's time, for code that uses `await`. */
export const sleep = (reactor: Reactor, ms: number): Promise<void> => new Promise((end) => reactor.callLater(ms, end));

/** Jumps to the next call instead of waiting for it. Not for real sockets, which would all time out. */
export function virtualClock(): Clock {
  let present = 0;
  return { now: () => present, jumpTo: (time) => (present = time) };
}
