// The Engine is built before its store is open. So it gets these, which pass every call on.
import type { Middleware } from "#download/chain";
import type { Seen } from "#queue/duplicate-filter";
import type { Queue } from "#queue/queue";
import type { Marks } from "#queue/visit-filter";
import type { StreamMiddleware } from "#scrape/spider-middleware";
import type { Store } from "#stores/store";

/** Throws if the store is not open yet. */
type GetStore = () => Store;

export function queueOf(getStore: GetStore, isOpen: () => boolean): Queue {
  return {
    get size() {
      return isOpen() ? getStore().queue.size : 0;
    },
    enqueue: (request) => getStore().queue.enqueue(request),
    next: () => getStore().queue.next(),
    open: (wake) => getStore().queue.open?.(wake),
    release: (request) => getStore().queue.release?.(request),
    acknowledge: (request) => getStore().queue.acknowledge?.(request),
  };
}

export function seenOf(getStore: GetStore): Seen {
  return {
    has: (key) => getStore().seen.has(key),
    add: (key) => getStore().seen.add(key),
  };
}

export function unfinishedOf(getStore: GetStore): Marks {
  return {
    has: (key) => getStore().unfinished.has(key),
    add: (key) => getStore().unfinished.add(key),
    delete: (key) => getStore().unfinished.delete(key),
  };
}

export function cookiesOf(getStore: GetStore): Middleware {
  return (request, next) => getStore().cookies(request, next);
}

export function throttleOf(getStore: GetStore): Middleware {
  return (request, next) => {
    const { throttle } = getStore();
    return throttle === undefined ? next(request) : throttle(request, next);
  };
}

/** A spider middleware that holds a callback up while it gives more than the store can take. */
export function waitFor(getStore: GetStore): StreamMiddleware {
  return async function* (_response, outputs) {
    for await (const output of outputs) {
      yield output;
      const catchingUp = getStore().pages.catchUp();
      if (catchingUp) await catchingUp;
    }
  };
}
