import { Deferred } from "#loop/deferred";

/** TypeScript cannot tell what a `yield` gives back, so say it: `const body: Buffer = yield page`. */
export type Task<Result> = Generator<unknown, Result, never>;

/** Turns a generator function into one that returns a Deferred. Its `yield` waits as `await` would. */
export function inlineCallbacks<This, Arguments extends unknown[], Result>(
  body: (this: This, ...parameters: Arguments) => Task<Result>,
): (this: This, ...parameters: Arguments) => Deferred<Result> {
  return function (...parameters) {
    return drive(body.apply(this, parameters));
  };
}

/**
 * Starts the task at once, and gives a Deferred of what it returns or throws. A yielded Deferred or promise
 * sends its value back, or throws its failure in. Any other value comes straight back. Results that are
 * ready at once must not deepen the call stack.
 */
function drive<Result>(task: Task<Result>): Deferred<Result> {
  const [steps, finished] = [new Deferred<unknown>(), new Deferred<Result>()];
  const send = (value: unknown): unknown => advance(() => task.next(value as never));
  const raise = (error: Error): unknown => advance(() => task.throw(error));
  // It runs as a handler of `steps`, so returning what the task yielded makes that chain wait for it.
  function advance(resume: () => IteratorResult<unknown, Result>): unknown {
    try {
      const { done, value } = resume();
      if (done) return finished.callback(value);
      steps.addCallbacks(send, raise);
      return value;
    } catch (thrown) {
      finished.errback(thrown);
    }
  }
  steps.addCallback(send).callback(undefined);
  return finished;
}
