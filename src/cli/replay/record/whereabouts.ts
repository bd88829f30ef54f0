import { QueuedIds } from "#cli/replay/record/queued-ids";
import type { StepOf, Wait } from "#cli/replay/recording";
import type { HttpResponse, Request } from "#http";

/** A request in a slot. */
export interface InSlot {
  id: number;
  request: Request;
  taken: StepOf<"taken">;
  /** While it fetches robots.txt: from where, and the wait that this puts on its host. */
  robots?: { url: string; hold: Wait };
  /** The status of its last reply, which may have been for robots.txt. */
  status?: number;
  /** What the middlewares made of it, with the headers that they added. */
  sent?: Request;
  /** How many requests had been sent that we could not place, when it took the slot. */
  straysBefore: number;
}

/** A request whose callback or errback is running. */
export interface InCallback {
  id: number;
  request: Request;
  sent?: Request;
  response?: HttpResponse;
  items: number;
  requests: number;
  hasThrown: boolean;
  /** The addresses that it has asked for, whether or not they joined the queue. */
  asked: Set<number>;
  /** The URLs that its page links to. */
  links: string[];
}

/** Knows which requests are in the queue, in a slot and in a callback. */
export class Whereabouts {
  readonly queue = new QueuedIds();
  readonly slots = new Map<number, InSlot>();
  readonly callbacks = new Map<Request, InCallback>();

  findInSlot(matches: (inSlot: InSlot) => boolean): InSlot | undefined {
    for (const inSlot of this.slots.values()) {
      if (matches(inSlot)) return inSlot;
    }
    return undefined;
  }

  /** An event may name a middleware's copy of the request, which has the same URL. */
  findInCallback(request: Request | undefined): InCallback | undefined {
    if (request === undefined) return undefined;
    const exact = this.callbacks.get(request);
    if (exact !== undefined) return exact;
    const running = [...this.callbacks.values()];
    const byResponse = running.find(({ response }) => response?.request === request);
    return byResponse ?? running.find((one) => one.request.url === request.url);
  }
}
