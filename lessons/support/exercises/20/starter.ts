// The private state is yours to design. All times are in ms. What you may use:
//   reactor.clock.now()             the present
//   reactor.callLater(ms, action)   runs `action` that much later, and gives a Timer with `cancel()`
//   hosts.of(request.url)           the request's Host, which is the same object for one host name
//   host.readyAt, .gap, .isHeld     as in lesson 15. They change without telling you
//   hosts.onHoldEnded = action      has `action` called whenever a hold ends
// For the harder rules:
//   request.notBefore               the earliest time for a retry, and 0 for any other request
//   request.priority, .retries      both are 0 by default
//   new Line()                      lesson 08's, with `add(request, arrival)`, `first` and `takeFirst()`
//   compareRanks(one, other)        below 0 if `one` should go first. A Line's `first` is a Rank
//   new TinyQueue<T>([], compare)   lesson 02's heap. `peek` and `pop` give what `sort(compare)` would
//                                   put first, and `push` adds
import TinyQueue from "tinyqueue";
import type { Request } from "#http";
import type { Reactor, Timer } from "#loop";
import type { Host, Hosts } from "#queue/hosts";
import { compareRanks, Line, type Rank } from "#queue/line";
import type { Queue } from "#queue/queue";

/** A queue with a line for each host, which gives out a request only when its host is ready. */
export class HostQueue implements Queue {
  /** The requests that were enqueued and have not been given out, whether they are ready or not. */
  size = 0;

  constructor(reactor: Reactor, hosts: Hosts) {
    throw new Error("TODO: write constructor");
  }

  /** The Engine calls this once, at the start. Calling `wake` makes it ask `next()` again. */
  open(wake: () => void): void {
    // TODO: this may stay empty until stage 4.
  }

  enqueue(request: Request): void {
    throw new Error("TODO: write enqueue");
  }

  /** Gives out the request that should take a free slot, or undefined if none is ready now. */
  next(): Request | undefined {
    throw new Error("TODO: write next");
  }

  /** A request that `next` gave has left its slot. The Engine wakes itself afterwards. */
  release(request: Request): void {
    throw new Error("TODO: write release");
  }
}
