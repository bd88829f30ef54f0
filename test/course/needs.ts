// The programs besides Node that a lesson needs. Without one, what the lesson prints is not checked.
import { spawnSync } from "node:child_process";

const NEEDS = { "lessons/24.md": "redis-server" };

/** The program that this doc's lesson needs, if it is not on PATH. */
export function missingProgramOf(doc) {
  const program = NEEDS[doc];
  if (program === undefined) return undefined;
  return spawnSync(program, ["--version"]).error ? program : undefined;
}

/** `npm test` passes on a line that begins "Skipped: ". */
export function sayIfSkipped(doc) {
  const program = missingProgramOf(doc);
  if (program) console.log(`\nSkipped: the output in ${doc}, since ${program} is not on PATH.`);
}
