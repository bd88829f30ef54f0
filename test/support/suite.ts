// uvu with its gaps closed: it has no timeout, and exits 0 when a test throws a non-Error, when a
// suite is never run, and when a suite is empty.
import { suite as uvuSuite } from "uvu";
import { runWithin } from "./deadline.ts";

const DEFAULT_DEADLINE = 10_000;

/** Declares and runs a suite: `suite("Reactor", (test) => { test("a rule in words", body); })`. */
export function suite(title, declare) {
  const tests = uvuSuite(title);
  let unfinished = 0;
  declare((rule, body, { deadline = DEFAULT_DEADLINE } = {}) => {
    unfinished += 1;
    tests(rule, async () => {
      await runWithin(deadline, body);
      unfinished -= 1;
    });
  });
  if (unfinished === 0) throw new Error(`The suite "${title}" has no tests`);
  process.setMaxListeners(process.getMaxListeners() + 1).on("exit", () => {
    if (unfinished > 0) process.exitCode = 1;
  });
  tests.run();
}
