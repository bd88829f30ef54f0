import { asDeferred, Deferred } from "#loop/deferred";

/** TypeScript cannot tell what a `yield` gives back, so say it: `const body: Buffer = yield page`. */
export type Task<Result> = Generator<unknown, Result, never>;

/** Turns a generator function into one that returns a Deferred. Its `yield` waits as `await` would. */
export function inlineCallbacks<This, Arguments extends unknown[], Result>(
  body: (this: This, ...parameters: Arguments) => Task<Result>,
): (this: This, ...parameters: Arguments) => Deferred<Result> {
  return function (...parameters) {
    const [task, finished] = [body.apply(this, parameters), new Deferred<Result>()];
    drive(task, finished, () => task.next());
    return finished;
  };
}

/**
 * Calls `resume`, and goes on until the task must wait or ends. Its return or its throw fires `finished`.
 * A yielded Deferred or promise sends its value back or throws its failure in; any other value comes
 * straight back. Results that are ready at once must not deepen the call stack.
 */
function drive<Result>(task: Task<Result>, finished: Deferred<Result>, resume: () => IteratorResult<unknown>): void {
  const ready = [resume];
  let isLooping = true;
  // This loop picks up a result that is ready. Only a late one needs a new call of drive.
  const carryOn = (next: typeof resume): unknown => (isLooping ? ready.push(next) : drive(task, finished, next));
  const send = (value: unknown): void => void carryOn(() => task.next(value as never));
  try {
    for (let next = ready.pop(); next; next = ready.pop()) {
      const { done, value } = next();
      if (done) return finished.callback(value);
      const deferred = asDeferred(value);
      if (deferred) deferred.addCallbacks(send, (error) => void carryOn(() => task.throw(error)));
      else send(value);
    }
  } catch (thrown) {
    finished.errback(thrown);
  }
  isLooping = false;
}
