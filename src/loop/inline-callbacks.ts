import { Deferred } from "#loop/deferred";

/**
 * A generator that yields what it waits for. Each `yield` gives back the type `never`, which fits
 * any variable, so `const body: Buffer = yield page` compiles, unchecked.
 */
export type Task<Result> = Generator<unknown, Result, never>;

/** One way for a task to go on: a call of its `next` or of its `throw`. */
type Resumption<Result> = () => IteratorResult<unknown, Result>;

/** Turns a generator function into one that returns a Deferred. Its `yield` waits like `await`. */
export function inlineCallbacks<This, Arguments extends unknown[], Result>(
  body: (this: This, ...parameters: Arguments) => Task<Result>,
): (this: This, ...parameters: Arguments) => Deferred<Result> {
  return function (...parameters) {
    const task = body.apply(this, parameters);
    return drive(task);
  };
}

/**
 * Starts the task at once, and gives a Deferred of what it returns or throws. A yielded Deferred or
 * promise sends its value back, or throws its failure in. Any other value comes straight back.
 */
function drive<Result>(task: Generator<unknown, Result, unknown>): Deferred<Result> {
  const finished = new Deferred<Result>();
  let pending: Resumption<Result> | undefined;
  let isRunning = false;

  /** Runs the task as far as its next `yield`, and arranges for it to go on from there. */
  function runStep(resumption: Resumption<Result>): void {
    let step: IteratorResult<unknown, Result>;
    try {
      step = resumption();
    } catch (thrown) {
      finished.errback(thrown);
      return;
    }
    if (step.done) {
      finished.callback(step.value);
      return;
    }
    waitFor(step.value).addCallbacks(
      (value) => resume(() => task.next(value)),
      (error) => resume(() => task.throw(error)),
    );
  }

  /**
   * Runs a step, but never inside another. If a yielded value is ready already, this is called from
   * inside `runStep`. That call only sets `pending`, and the `while` below runs it next, so the
   * call stack does not grow.
   */
  function resume(resumption: Resumption<Result>): void {
    pending = resumption;
    if (isRunning) return;
    isRunning = true;
    while (pending) {
      const current = pending;
      pending = undefined;
      runStep(current);
    }
    isRunning = false;
  }

  resume(() => task.next());
  return finished;
}

/** A Deferred of whatever was yielded. */
function waitFor(yielded: unknown): Deferred<unknown> {
  const waiting = new Deferred<unknown>();
  waiting.callback(undefined);
  // `waiting` has fired, so this handler runs now. If `yielded` is a Deferred or a promise, the
  // chain waits for it.
  return waiting.addCallback(() => yielded);
}
