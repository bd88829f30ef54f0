import { styleText } from "node:util";
import {
  describeOldAnswer,
  describeOldStarter,
  isBeingAdapted,
  remindOfChange,
} from "./changes.ts";
import { check } from "./check.ts";
import type { Task } from "./course.ts";
import { describeReport, describeStart } from "./feedback.ts";
import { firstUnsolved, progressBar } from "./progress.ts";
import { hasChanged, isStarted, layOut } from "./work.ts";

/** What the learner should do next. */
type Move = "go on" | "edit" | "reset";

async function judge(task: Task): Promise<{ move: Move; lines: string[] }> {
  if (!isStarted(task)) {
    if (hasChanged(task)) return { move: "reset", lines: describeOldStarter(task) };
    return { move: "edit", lines: describeStart(task) };
  }
  const report = await check(task);
  const lines = describeReport(task, report);
  if (report.isSolved) return { move: "go on", lines };
  if (!hasChanged(task)) return { move: "edit", lines };
  if (isBeingAdapted(task)) return { move: "edit", lines: [remindOfChange(task), "", ...lines] };
  return { move: "reset", lines: describeOldAnswer(task) };
}

/** Lays out one exercise if need be, checks it, and prints the result and the progress. */
export async function attempt(task: Task, tasks: Task[]): Promise<Move> {
  console.log(`${styleText("bold", `Exercise ${task.number}: ${task.title}`)}\n`);
  if (layOut(task)) console.log(`Created ${task.workFile} from the starter.\n`);
  const { move, lines } = await judge(task);
  // This checks the files that have changed, so that the bar agrees with the next move.
  if (move === "go on") await firstUnsolved(tasks);
  console.log([...lines, "", progressBar(tasks)].join("\n"));
  if (move === "edit") console.log(`Stuck? npm run exercise hint ${task.number}`);
  return move;
}
