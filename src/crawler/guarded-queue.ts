import { describe, Request } from "#http";
import { toError } from "#loop";
import type { Queue } from "#queue/queue";
import { StoreError } from "#stores/store";

/**
 * Wraps a user's queue, or a store's. If that throws, we cannot know what it has lost, and the
 * Engine would be left in the middle of a step. So the throw goes to `onBroken`, to end the crawl.
 */
export function guardQueue(
  queue: Queue,
  onBroken: (error: Error) => void,
  isClosed: () => boolean,
): Queue {
  function attempt<T>(action: () => T): T | undefined {
    try {
      return action();
    } catch (thrown) {
      const cause = toError(thrown);
      if (cause instanceof StoreError) onBroken(cause);
      else onBroken(new Error(`The queue failed: ${cause.message}`, { cause }));
      return undefined;
    }
  }

  function next(): Request | undefined {
    const request = queue.next() ?? undefined;
    if (request === undefined || request instanceof Request) return request;
    throw new TypeError(`next() gave ${describe(request)}, not a Request or undefined`);
  }

  return {
    get size() {
      return attempt(() => queue.size) ?? 0;
    },
    enqueue: (request) => attempt(() => queue.enqueue(request)),
    next: () => attempt(next),
    open: (wake) => attempt(() => queue.open?.(wake)),
    release: (request) => attempt(() => queue.release?.(request)),
    acknowledge(request) {
      // A callback that a stop cut short may end while `closed()` runs. Its page is not done with.
      if (!isClosed()) attempt(() => queue.acknowledge?.(request));
    },
  };
}
