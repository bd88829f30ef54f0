// `npm run exercise`
import { attempt } from "./attempt.ts";
import { statusOf, type Status } from "./check.ts";
import { COURSE, exists, loadTask, loadTasks, NUMBERS, runCommand } from "./course.ts";
import { solutionOf, toNumber, UsageError, type Task } from "./course.ts";
import { hint } from "./hint.ts";
import { readNotes } from "./notes.ts";
import {
  describeEnd,
  firstUnsolved,
  markOf,
  nextAfter,
  progressBar,
  tasksTaken,
} from "./progress.ts";
import { watch } from "./watch.ts";
import { hasChanged, layOut, setAside } from "./work.ts";

const USAGE = `npm run exercise              checks the first unsolved exercise
npm run exercise 8            checks that one, laying out its starter if need be
npm run exercise watch [8]    checks on every save, and moves on after a pass
npm run exercise list         shows each as not started, failing or solved
npm run exercise hint [8]     gives the failing rule's hint, and then more each time
npm run exercise solution 8   prints the finished file
npm run exercise reset 8      lays out a fresh starter, and keeps your old work beside it
npm run mine [8]              runs that lesson, or lesson 18, with your files in place of ours`;

const tasks = await loadTasks();

async function checkOnce(task: Task): Promise<void> {
  const move = await attempt(task, tasks);
  if (move === "go on") {
    const next = await nextAfter(task, tasks);
    console.log(
      next
        ? `Next: read lessons/${next.number}.md, then run: npm run exercise ${next.number}`
        : await describeEnd(tasks),
    );
    return;
  }
  if (move === "edit") {
    console.log(`Next: edit ${task.workFile}, then run: npm run exercise ${task.number}`);
  }
  process.exitCode = 1;
}

function describeStatus(task: Task, status: Status): string {
  const { wasSolved, lastCheck } = readNotes(task);
  if (status === "changed") return `changed since you ${wasSolved ? "solved" : "began"} it`;
  if (status === "not started" && hasChanged(task)) return "not started (an old starter)";
  if (status === "solved" && lastCheck?.harderLeft) return "solved (harder rules are left)";
  return status;
}

async function list(): Promise<void> {
  const width = Math.max(...tasks.map(({ title }) => title.length));
  for (const number of NUMBERS) {
    if (number === NUMBERS[COURSE.length]) console.log("\nPart V, which is optional:");
    const task = tasks.find((other) => other.number === number);
    if (task === undefined) {
      console.log(`? ${number} cannot be loaded. To see why: npm run exercise ${number}`);
      continue;
    }
    const status = await statusOf(task);
    const title = task.title.padEnd(width);
    console.log(`${markOf(status)} ${number} ${title}  ${describeStatus(task, status)}`);
  }
  console.log(`\n${progressBar(tasks)}`);
  const changed = tasks.find(hasChanged);
  if (changed) {
    const reset = `npm run exercise reset ${changed.number}`;
    console.log(`To get a new starter and keep your old file beside it: ${reset}`);
  }
}

function reset(task: Task): void {
  if (exists(task.workFile)) console.log(`Your old file is now ${setAside(task)}.`);
  layOut(task);
  console.log(`${task.workFile} is a fresh starter.`);
}

const COMMANDS = new Map<string, (task: Task) => unknown>([
  ["check", checkOnce],
  ["watch", (task) => watch(task, tasks)],
  ["hint", hint],
  ["solution", (task) => process.stdout.write(solutionOf(task))],
  ["reset", reset],
]);

/** The exercise that was typed, or else the first unsolved. A command that spoils or moves work does not guess. */
async function chooseTask(name: string, typed?: string): Promise<Task | undefined> {
  if (typed !== undefined) return loadTask(toNumber(typed));
  if (name === "solution" || name === "reset")
    throw new UsageError(`Say which, as in: npm run exercise ${name} 8`);
  return firstUnsolved(tasksTaken(tasks));
}

await runCommand(async () => {
  const words = process.argv.slice(2);
  const [name = "check", typed, ...extra] = /^\d/.test(words[0] ?? "")
    ? ["check", ...words]
    : words;
  if (["help", "--help", "-h"].includes(name)) return console.log(USAGE);
  if (name === "list") return list();
  const command = COMMANDS.get(name);
  if (!command || extra.length > 0)
    throw new UsageError(`"${words.join(" ")}" is not a command.\n\n${USAGE}`);
  const task = await chooseTask(name, typed);
  if (task) await command(task);
  else console.log(await describeEnd(tasks));
});
