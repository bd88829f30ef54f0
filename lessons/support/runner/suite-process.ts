// The process in which an exercise's rules run on the learner's file.
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { swapsOf, type Task } from "./course.ts";
import { launch, urlOf, type Launch } from "./launch.ts";

/** The last resort. The suite's own process notices a hang or a busy loop far sooner. */
const TIMEOUT = 120_000;
const COMPILER = urlOf("lessons/support/runner/child/compile.mjs");

/** A process that has started up, and waits to be told where to write its verdict. */
let standby: { testFile: string; child: ChildProcess } | undefined;

function start(task: Task, parts: Pick<Launch, "preload" | "stdio" | "env">): ChildProcess {
  const swaps: Launch["swaps"] = [
    ...swapsOf(task),
    ["test/support/suite.ts", "lessons/support/runner/child/suite.ts"],
  ];
  return launch({ ...parts, compiler: COMPILER, swaps, program: [task.testFile] });
}

/** Starts the process for the next check now, while the learner is still typing. */
export function standByFor(task: Task): void {
  dismissStandby();
  const child = start(task, { preload: "stand-by.ts", stdio: ["pipe", "ignore", "ignore"] });
  // If it dies, so does its pipe. The check then has no verdict from it, and says so.
  child.stdin?.on("error", () => {});
  standby = { testFile: task.testFile, child };
}

export function dismissStandby(): void {
  standby?.child.kill("SIGKILL");
  standby = undefined;
}

function takeStandby(task: Task): ChildProcess | undefined {
  if (standby?.testFile !== task.testFile) return undefined;
  const { child } = standby;
  standby = undefined;
  const isAlive = child.exitCode === null && child.signalCode === null;
  return isAlive ? child : undefined;
}

/** Resolves when the process has ended. Its verdict is then in the file. */
export async function runSuiteProcess(task: Task, verdictFile: string): Promise<void> {
  const env = { EXERCISE_VERDICT: verdictFile };
  const child =
    takeStandby(task) ?? start(task, { preload: "before-suite.ts", stdio: "ignore", env });
  child.stdin?.end(verdictFile);
  const timer = setTimeout(() => child.kill("SIGKILL"), TIMEOUT);
  await once(child, "close").finally(() => clearTimeout(timer));
}
