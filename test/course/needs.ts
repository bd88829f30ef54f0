// The programs besides Node that a lesson needs. Without one, what the lesson prints is not checked.
import { spawnSync } from "node:child_process";

const NEEDS = { "lessons/24.md": "redis-server" };

/** The program that this doc's lesson needs, if it is not on PATH. */
export function missingProgramOf(doc) {
  const program = NEEDS[doc];
  if (program === undefined) return undefined;
  if (!spawnSync(program, ["--version"]).error) return undefined;
  // .ci/run sets this, so that it cannot pass without these checks.
  if (process.env.REQUIRE_REDIS) throw new Error(`${doc} needs ${program}, which is not on PATH`);
  return program;
}

/** `npm test` passes on a line that begins "Skipped: ". */
export function sayIfSkipped(doc) {
  const program = missingProgramOf(doc);
  if (program) console.log(`\nSkipped: the output in ${doc}, since ${program} is not on PATH.`);
}
