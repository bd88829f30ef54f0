import { toError } from "#loop/errors";
import { FailureWatch } from "#loop/failure-watch";

export class AlreadyCalledError extends Error {
  override name = "AlreadyCalledError";
}

type Outcome = { failed: false; value: unknown } | { failed: true; error: Error };
type Handler<In, Out> = (input: In) => Out | PromiseLike<Out>;

/** One link of the chain. The outcome so far picks which of its two handlers runs. */
interface Link {
  onSuccess(value: unknown): unknown;
  onFailure(error: Error): unknown;
}

/**
 * A result that is not here yet, and the chain of handlers that will get it. Unlike a Promise, it
 * is one object whose result each handler replaces, and the chain runs synchronously.
 */
export class Deferred<T = void> implements PromiseLike<T> {
  /** Whether it has been fired. */
  called = false;
  /** What waits for the outcome, in order: links, and other Deferreds that are paused on this. */
  readonly #chain: (Link | Deferred<unknown>)[] = [];
  /** Undefined before the firing, while a handler runs, and while this Deferred is paused. */
  #outcome: Outcome | undefined;
  readonly #failureWatch = new FailureWatch();

  /** Adds one link to the end of the chain, and runs it at once if the outcome is waiting. */
  addCallbacks<A, B = A>(onSuccess: Handler<T, A>, onFailure: Handler<Error, B>): Deferred<A | B> {
    this.#chain.push({ onSuccess, onFailure });
    this.#runChain();
    // It is the same object with a new type of result, which only a cast can say.
    return this as Deferred<unknown> as Deferred<A | B>;
  }

  /** Handles a value. A failure goes past it. */
  addCallback<A>(handler: Handler<T, A>): Deferred<A> {
    return this.addCallbacks(handler, rethrow);
  }

  /** Handles a failure: returning recovers, and throwing keeps it failed. A value goes past it. */
  addErrback<B>(handler: Handler<Error, B>): Deferred<T | B> {
    return this.addCallbacks<T, B>((value) => value, handler);
  }

  /** Handles whichever arrives. */
  addBoth<A>(handler: Handler<T | Error, A>): Deferred<A> {
    return this.addCallbacks(handler, handler);
  }

  /** Fires with a value. */
  callback(value: T): void {
    this.#fire({ failed: false, value });
  }

  /** Fires with a failure. */
  errback(error: unknown): void {
    this.#fire({ failed: true, error: toError(error) });
  }

  /** Makes `await` work. */
  // oxlint-disable-next-line unicorn/no-thenable
  then<A = T, B = never>(
    onSuccess?: Handler<T, A> | null,
    onFailure?: Handler<Error, B> | null,
  ): Promise<A | B> {
    return this.#toPromise().then(onSuccess, onFailure);
  }

  /** A promise of the outcome at the present end of the chain. That outcome goes on unchanged. */
  #toPromise(): Promise<T> {
    return new Promise((resolve, reject) => {
      const onSuccess = (value: T): T => {
        resolve(value);
        return value;
      };
      const onFailure = (error: Error): never => {
        this.#failureWatch.markAwaited(error);
        reject(error);
        throw error;
      };
      this.addCallbacks(onSuccess, onFailure);
    });
  }

  /** Takes the outcome and runs the chain. A second firing throws, and changes nothing. */
  #fire(outcome: Outcome): void {
    if (this.called) throw new AlreadyCalledError("This Deferred has been fired already");
    this.called = true;
    this.#outcome = outcome;
    this.#runChain();
  }

  /**
   * Runs each waiting handler in turn. One Deferred can set another going, and that one a third.
   * They go on a stack of our own, because recursion would overflow on a long line of them.
   */
  #runChain(): void {
    const stack: Deferred<unknown>[] = [];
    this.#step(stack);
    while (stack.length > 0) {
      const top = stack.pop();
      if (top) top.#step(stack);
    }
  }

  /**
   * Gives the outcome to whatever is first in the chain, and pushes onto `stack` each Deferred that
   * may now continue.
   */
  #step(stack: Deferred<unknown>[]): void {
    const outcome = this.#outcome;
    if (outcome === undefined) return;
    const waiter = this.#chain.shift();
    if (waiter === undefined) {
      if (outcome.failed) this.#failureWatch.reportUnlessHandled(outcome.error);
      return;
    }
    this.#failureWatch.markHandled();

    if (waiter instanceof Deferred) {
      // The outcome is moved, not copied, so that only one Deferred has to handle a failure.
      waiter.#outcome = outcome;
      this.#outcome = { failed: false, value: undefined };
      stack.push(this);
      // On top, so it runs before the rest of our own chain.
      stack.push(waiter);
      return;
    }

    this.#outcome = undefined;
    const result = this.#runLink(waiter, outcome);
    const inner = result.failed ? undefined : asDeferred(result.value);
    if (inner === undefined) {
      this.#outcome = result;
      stack.push(this);
    } else {
      // The handler gave something to wait for. We are paused until that hands us its outcome.
      inner.#chain.push(this);
      // It may have an outcome already. If it has none, its step does nothing.
      stack.push(inner);
    }
  }

  /** Runs the link's handler for this outcome. What it returns or throws is the next outcome. */
  #runLink({ onSuccess, onFailure }: Link, outcome: Outcome): Outcome {
    try {
      const value = outcome.failed ? onFailure(outcome.error) : onSuccess(outcome.value);
      if (value === this) throw new TypeError("A Deferred cannot wait for itself");
      return { failed: false, value };
    } catch (thrown) {
      return { failed: true, error: toError(thrown) };
    }
  }
}

function rethrow(error: Error): never {
  throw error;
}

/** A Deferred as it is, a promise as a Deferred, and undefined for a value that needs no wait. */
function asDeferred(value: unknown): Deferred<unknown> | undefined {
  if (value instanceof Deferred) return value;
  const isPromise = typeof Object(value).then === "function";
  if (!isPromise) return undefined;
  const deferred = new Deferred<unknown>();
  Promise.resolve(value).then(
    (result) => deferred.callback(result),
    (thrown) => deferred.errback(thrown),
  );
  return deferred;
}
