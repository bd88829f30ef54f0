// `npm run mine [NN] [-- arguments]`: a lesson's program, on the learner's files, with ours filling the gaps.
import { once } from "node:events";
import { knownStatus } from "./check.ts";
import { howToRun, loadTasks, runCommand, SPIDER_EXERCISE } from "./course.ts";
import { swapsOf, toNumber, type Task } from "./course.ts";
import { launch } from "./launch.ts";
import { readNotes } from "./notes.ts";
import { tasksTaken } from "./progress.ts";
import { whyOursIsUsed } from "./stand-in.ts";
import { MINE_TIMEOUT, TIMED_OUT } from "./time-limit.ts";
import { isStarted } from "./work.ts";

/** Node's exit code for a program that has nothing left to do but a top-level `await`. */
const UNSETTLED_AWAIT = 13;
/** The lesson whose crawl runs on every part. The one after it imports none of them. */
const WHOLE_CRAWLER = "18";

function namesOf(tasks: Task[]): string {
  return tasks.map(({ number, title }) => `${number} ${title}`).join(", ") || "none";
}

/** Ours are named only once they are the fewer. Before that, most names would mean nothing yet. */
function printParts(theirs: Task[], ours: Task[]): void {
  console.log(`Yours: ${namesOf(theirs)}`);
  console.log(`Ours:  ${ours.length < theirs.length ? namesOf(ours) : `the other ${ours.length}`}`);
}

/** Gives why the program went wrong, or nothing if it ran to its end. */
async function runLesson(
  program: string[],
  theirs: Task[],
  timeLimit: number,
): Promise<string | undefined> {
  const swaps = theirs.flatMap(swapsOf);
  const limit = `${timeLimit / 1000} s`;
  const child = launch({
    compiler: "tsx/esm",
    preload: "before-lesson.ts",
    program,
    swaps,
    timeout: timeLimit + 10_000,
    stdio: "inherit",
    env: { MINE_TIMEOUT: String(timeLimit) },
  });
  const notice = setTimeout(
    () => console.error(`Still running. It will be stopped at ${limit}.`),
    timeLimit / 3,
  );
  const [code] = await once(child, "close");
  clearTimeout(notice);
  if (child.killed || code === TIMED_OUT)
    return `The lesson had not ended after ${limit}, so it was stopped.`;
  if (code === UNSETTLED_AWAIT)
    return "The lesson was left waiting for something that can never happen.";
  if (code !== 0) return "The lesson failed.";
}

function printDoubts(theirs: Task[], hasFailed: boolean): void {
  for (const task of theirs) {
    const command = `npm run exercise ${task.number}`;
    const status = knownStatus(task);
    const { lastCheck } = readNotes(task);
    if (lastCheck === undefined) {
      console.error(`${task.workFile} has not been checked yet: ${command}`);
    } else if (status === undefined) {
      console.error(
        `${task.workFile} or its exercise has changed since the last check: ${command}`,
      );
    } else if (status !== "solved") {
      console.error(`${task.workFile} did not pass its last check: ${command}`);
    } else if (hasFailed && lastCheck.harderLeft) {
      console.error(`The lesson may need a harder rule that ${task.workFile} lacks: ${command}`);
    }
  }
}

await runCommand(async () => {
  const words = process.argv.slice(2);
  const typed = words[0]?.startsWith("-") ? undefined : words.shift();
  const number = toNumber(typed ?? WHOLE_CRAWLER);
  const allTasks = await loadTasks();
  const lesson = allTasks.find((task) => task.number === number);
  const tasks = tasksTaken(allTasks);
  const theirs: Task[] = [];
  for (const task of tasks.filter(isStarted)) {
    const reason = await whyOursIsUsed(task, lesson);
    if (reason === undefined) theirs.push(task);
    else console.log(`${reason}\n`);
  }
  const ours = tasks.filter((task) => !theirs.includes(task));
  console.log(
    `Lesson ${number}, with ${theirs.length} of the ${tasks.length} parts written by you.`,
  );
  printParts(theirs, ours);
  const spider = theirs.find((task) => task.number === SPIDER_EXERCISE);
  if (spider?.number === number) console.log(`This crawls Lantern Books. ${howToRun(spider)}`);
  console.log();

  const timeLimit = Math.max(MINE_TIMEOUT, lesson?.timeLimit ?? 0);
  const problem = await runLesson([`lessons/${number}.ts`, ...words], theirs, timeLimit);
  if (problem) console.error(`\n${problem}`);
  printDoubts(theirs, problem !== undefined);
  process.exitCode = problem ? 1 : 0;
});
