// When `npm run mine` uses our file although the learner has one.
import type { Reliance } from "../exercises/exercise.ts";
import type { Rule } from "../rules.ts";
import { holdingOf, statusOf } from "./check.ts";
import { rulesOf, type Task } from "./course.ts";
import { wrap } from "./feedback.ts";
import { hasChanged } from "./work.ts";

const LIST = new Intl.ListFormat("en-GB");

function rulesNamedIn({ rules }: Reliance, task: Task): Rule[] {
  return rules.map((phrase) => {
    const [rule, ...others] = rulesOf(task).filter(({ words }) => words.includes(phrase));
    if (rule !== undefined && others.length === 0) return rule;
    throw new Error(`Exactly one rule of ${task.testFile} should hold the words "${phrase}".`);
  });
}

async function whatIsLacking(task: Task, reliance: Reliance): Promise<string | undefined> {
  const holding = (await holdingOf(task)).map((rule) => rule.number);
  const numbers = rulesNamedIn(reliance, task).map((rule) => rule.number);
  if (numbers.every((number) => holding.includes(number))) return undefined;
  const rules = `${numbers.length === 1 ? "rule" : "rules"} ${LIST.format(numbers.map(String))}`;
  return wrap(
    `${reliance.reason}, which takes exercise ${task.number}'s harder ${rules}. So here ` +
      `ours stands in for ${task.workFile}, until your file passes up to rule ` +
      `${Math.max(...numbers)}.`,
  );
}

/** Why the lesson cannot run on the learner's file for `task`. Nothing if it can. */
export async function whyOursIsUsed(task: Task, lesson?: Task): Promise<string | undefined> {
  // A file from before its exercise changed may not even load, so it is used only if it passes.
  if (hasChanged(task) && (await statusOf(task)) === "changed") {
    return `${task.workFile} no longer fits its exercise, which has changed. Ours is used.`;
  }
  const reliance = lesson?.reliesOn?.find(({ exercise }) => exercise === task.number);
  return reliance && whatIsLacking(task, reliance);
}
