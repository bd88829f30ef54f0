// An exercise's plain answer: one that passes the needed rules, and has none of the hardening.
import { applyEdits } from "../../lessons/support/edits.ts";
import { exists, read, rulesOf, solutionOf } from "../../lessons/support/runner/course.ts";

const PLAIN = "no hardening at all";

/** Its `plain.ts`, or else the wrong answer that strips it. With no harder rule, it is our file. */
export function plainAnswerOf(task) {
  const path = `${task.folder}/plain.ts`;
  if (exists(path)) return read(path);
  if (!rulesOf(task).some((rule) => rule.isHarder)) return solutionOf(task);
  const answer = task.wrongAnswers.find(({ mistake }) => mistake.startsWith(PLAIN));
  if (answer === undefined) {
    throw new Error(`${task.folder} needs a plain.ts, or a wrong answer that begins "${PLAIN}".`);
  }
  return applyEdits(solutionOf(task), answer.edit);
}
