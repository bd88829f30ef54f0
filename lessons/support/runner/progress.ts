import { styleText } from "node:util";
import { knownStatus, statusOf, type Status } from "./check.ts";
import { COURSE, exists, isOptional, type Task } from "./course.ts";

const MARKS = {
  solved: ["green", "✓"],
  failing: ["red", "✗"],
  changed: ["yellow", "!"],
  "not started": ["dim", "○"],
} as const;

export const markOf = (status: Status): string => styleText(MARKS[status][0], MARKS[status][1]);

/** The first that is not solved. It checks only the files that have changed since their last check. */
export async function firstUnsolved(tasks: Task[]): Promise<Task | undefined> {
  for (const task of tasks) if ((await statusOf(task)) !== "solved") return task;
}

/** The course proper, and Part V as well once the learner has a file of it. */
export function tasksTaken(tasks: Task[]): Task[] {
  const takesPartV = tasks.some((task) => isOptional(task) && exists(task.workFile));
  return takesPartV ? tasks : tasks.filter((task) => !isOptional(task));
}

/**
 * Where a learner who has just solved `task` goes on: to the next that is not solved, or back to
 * one skipped. The course proper never leads into Part V, which is only offered.
 */
export function nextAfter(task: Task, tasks: Task[]): Promise<Task | undefined> {
  const index = tasks.findIndex(({ number }) => number === task.number);
  const others = [...tasks.slice(index + 1), ...tasks.slice(0, index)];
  return firstUnsolved(others.filter((other) => isOptional(task) || !isOptional(other)));
}

/** What to say once the course proper is solved. */
export async function describeEnd(tasks: Task[]): Promise<string> {
  const crawl = "Crawl with an engine that is all yours: npm run mine";
  const optional = await firstUnsolved(tasks.filter(isOptional));
  if (optional === undefined) return `Every exercise is solved. ${crawl}`;
  const { number } = optional;
  return [
    `You have finished the course. ${crawl}`,
    `Part V is optional. For more, read lessons/${number}.md, then run: npm run exercise ${number}`,
  ].join("\n");
}

function barOf(tasks: Task[], total: string): string {
  const statuses = tasks.map(knownStatus);
  const solved = statuses.filter((status) => status === "solved").length;
  const marks = statuses.map((status) => (status ? markOf(status) : "?")).join("");
  const legend = statuses.includes(undefined) ? " (? means changed, and not checked since)" : "";
  return `${marks}  ${solved} of ${total} solved${legend}`;
}

/** One mark for each exercise. A file that has changed since its last check shows as "?". */
export function progressBar(tasks: Task[]): string {
  const needed = tasks.filter((task) => !isOptional(task));
  const optional = tasksTaken(tasks).filter(isOptional);
  const bar = barOf(needed, `${COURSE.length}`);
  if (optional.length === 0) return bar;
  return `${bar}\n${barOf(optional, `Part V's ${optional.length}`)}`;
}
