// Ways to see what the event loop's parts have done, without waiting on the part under test.
import { setImmediate as nextTurn } from "node:timers/promises";
import { format } from "node:util";

export const NOT_FIRED = "a Deferred that has not fired";

/** What a Deferred holds at this moment: `{ value }`, `{ error }` or NOT_FIRED. It uses the result up. */
export function outcomeOf(deferred) {
  let outcome = NOT_FIRED;
  deferred.addCallbacks(
    (value) => void (outcome = { value }),
    (error) => void (outcome = { error }),
  );
  return outcome;
}

/** Lets promises, and the reports that a Deferred puts off, run their course. */
export async function settle() {
  await nextTurn();
  await nextTurn();
}

/** What `action` writes with console.error, which is kept off the screen. */
export async function printedBy(action) {
  const [original, lines] = [console.error, []];
  console.error = (...parts) => lines.push(format(...parts));
  try {
    await action();
    await settle();
  } finally {
    console.error = original;
  }
  return lines.join("\n");
}

/** A function that throws `thrown`, whatever that is. */
export const throwing = (thrown) => () => {
  throw thrown;
};
