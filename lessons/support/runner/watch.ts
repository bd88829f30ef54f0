import { setTimeout as sleep } from "node:timers/promises";
import { attempt } from "./attempt.ts";
import { readIfThere, type Task } from "./course.ts";
import { describeEnd, nextAfter } from "./progress.ts";
import { isStarted } from "./work.ts";

const POLL_INTERVAL = 50;
/** An editor may remove a file for a moment as it saves, so one missed poll is no news. */
const POLLS_UNTIL_GONE = 9;

/** The source of each learner's file, by its path. Undefined if there is no such file. */
type Snapshot = Map<string, string | undefined>;

/**
 * Waits for a file to differ from `seen`, and gives its exercise. It compares contents, because file
 * events go missing with some editors and disks, and a save that is made during a check must count too.
 */
async function nextSave(current: Task, tasks: Task[], seen: Snapshot): Promise<Task> {
  let missedPolls = 0;
  for (;;) {
    await sleep(POLL_INTERVAL);
    for (const task of tasks) {
      const before = seen.get(task.workFile);
      const source = readIfThere(task.workFile);
      seen.set(task.workFile, source);
      if (source === undefined || source === before) continue;
      // Another exercise's starter that has just been laid out is no save.
      if (task.number === current.number || isStarted(task)) return task;
    }
    if (seen.get(current.workFile) === undefined) missedPolls += 1;
    if (missedPolls === POLLS_UNTIL_GONE) {
      const reset = `npm run exercise reset ${current.number}`;
      console.log(`${current.workFile} is gone. Put it back, or for a new starter run: ${reset}`);
    }
  }
}

/** Checks `first`, and then whichever file is saved. After a pass it moves on, until none is left. */
export async function watch(first: Task, tasks: Task[]): Promise<void> {
  const seen: Snapshot = new Map(tasks.map(({ workFile }) => [workFile, readIfThere(workFile)]));
  let task: Task | undefined = first;
  while (task) {
    // The attempt lays out a missing file before its first wait, and that must not count as a save.
    const attempting = attempt(task, tasks);
    seen.set(task.workFile, readIfThere(task.workFile));
    if ((await attempting) === "go on") {
      task = await nextAfter(task, tasks);
    } else {
      console.log("Watching lessons/work: save a file to check it. Ctrl+C ends this.");
      task = await nextSave(task, tasks, seen);
      console.clear();
    }
    console.log();
  }
  console.log(await describeEnd(tasks));
}
