import { setTimeout as sleep } from "node:timers/promises";
import { ALL_SOLVED, attempt } from "./attempt.ts";
import { read, type Task } from "./course.ts";
import { nextAfter } from "./progress.ts";
import { isStarted } from "./work.ts";

const POLL_INTERVAL = 150;

type Snapshot = Map<Task, string | undefined>;

function sourceOf({ workFile }: Task): string | undefined {
  try {
    return read(workFile);
  } catch {
    // It has not been laid out, or an editor is in the middle of replacing it.
    return undefined;
  }
}

/**
 * Waits for a file to differ from `seen`, and gives its exercise. It compares contents, because file events
 * go missing with some editors and disks, and a save that is made during a check must count too.
 */
async function nextSave(seen: Snapshot): Promise<Task> {
  for (;;) {
    await sleep(POLL_INTERVAL);
    for (const [task, before] of seen) {
      const source = sourceOf(task);
      if (source === undefined || source === before) continue;
      seen.set(task, source);
      // A starter that has just been laid out is no save.
      if (before !== undefined || isStarted(task)) return task;
    }
  }
}

/** Checks `first`, and then whichever file is saved. After a pass it moves on, until every exercise is solved. */
export async function watch(first: Task, tasks: Task[]): Promise<void> {
  const seen: Snapshot = new Map(tasks.map((task) => [task, sourceOf(task)]));
  for (let task: Task | undefined = first; task;) {
    if (await attempt(task, tasks)) {
      task = await nextAfter(task, tasks);
    } else {
      console.log("Watching lessons/work: save a file to check it. Ctrl+C ends this.");
      task = await nextSave(seen);
      console.clear();
    }
    console.log();
  }
  console.log(ALL_SOLVED);
}
