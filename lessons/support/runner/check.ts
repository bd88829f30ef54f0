import { hash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Rule } from "../rules.ts";
import { readIfThere, rulesOf, starterOf, swapsOf, type Task } from "./course.ts";
import { launch, urlOf, type Launch } from "./launch.ts";
import { digestOf, readNotes, updateNotes } from "./notes.ts";
import { inCheckingOrder, toReport, type Report } from "./report.ts";
import { typeMistakesIn } from "./types.ts";
import type { Verdict } from "./verdict.ts";
import { hasChanged, isStarted } from "./work.ts";

/** "changed" is a file that fails, and was written for an earlier form of its exercise. */
export type Status = "not started" | "failing" | "changed" | "solved";

/** The last resort. The suite's own process notices a hang or a busy loop far sooner. */
const TIMEOUT = 120_000;
const COMPILER = urlOf("lessons/support/runner/child/compile.mjs");
const NOT_RUN = {
  passed: 0,
  failure: { message: "The tests could not start. Does `npm test` work?" },
};

const keyOf = ({ workFile, testFile, files }: Task): string =>
  hash("sha256", JSON.stringify([workFile, testFile, ...files].map(readIfThere)));

async function runSuite(task: Task, scratchFolder: string): Promise<Verdict> {
  if (readIfThere(task.workFile)?.trim() === "") {
    const message = `The file is empty. For a new starter: npm run exercise reset ${task.number}`;
    return { passed: 0, failure: { message } };
  }
  const env = { EXERCISE_VERDICT: join(scratchFolder, "verdict.json") };
  const swaps: Launch["swaps"] = [
    ...swapsOf(task),
    ["test/support/suite.ts", "lessons/support/runner/child/suite.ts"],
  ];
  writeFileSync(env.EXERCISE_VERDICT, JSON.stringify(NOT_RUN));
  const options = { compiler: COMPILER, swaps, env, timeout: TIMEOUT, stdio: "ignore" } as const;
  await once(launch({ ...options, preload: "before-suite.ts", program: [task.testFile] }), "close");
  return JSON.parse(readFileSync(env.EXERCISE_VERDICT, "utf8"));
}

/** Runs the exercise's suite and the type checker, side by side, on the learner's file. */
export async function examine(task: Task, { checksTypes = true } = {}): Promise<Report> {
  const rules = rulesOf(task);
  const scratchFolder = mkdtempSync(join(tmpdir(), "exercise-"));
  try {
    const [verdict, typeMistakes] = await Promise.all([
      runSuite(task, scratchFolder),
      checksTypes ? typeMistakesIn(task.workFile, scratchFolder) : [],
    ]);
    return toReport(rules, verdict, typeMistakes);
  } finally {
    rmSync(scratchFolder, { recursive: true, force: true });
  }
}

/** Examines the learner's file, and notes the result. */
export async function check(task: Task): Promise<Report> {
  const key = keyOf(task);
  const report = await examine(task);
  // If the file was saved or moved meanwhile, there is no telling what the report is about.
  if (key !== keyOf(task)) return report;
  const { isSolved, rules, holding } = report;
  updateNotes(task, { lastCheck: { key, isSolved, harderLeft: rules.length - holding.length } });
  if (isSolved) {
    const starter = digestOf(starterOf(task));
    updateNotes(task, { starter, wasSolved: true, toldOfChangeAt: undefined });
  }
  return report;
}

function toStatus(task: Task, isSolved: boolean): Status {
  if (isSolved) return "solved";
  return hasChanged(task) ? "changed" : "failing";
}

/** The status, if it can be told without running anything. */
export function knownStatus(task: Task): Status | undefined {
  if (!isStarted(task)) return "not started";
  const { lastCheck } = readNotes(task);
  return lastCheck?.key === keyOf(task) ? toStatus(task, lastCheck.isSolved) : undefined;
}

export async function statusOf(task: Task): Promise<Status> {
  return knownStatus(task) ?? toStatus(task, (await check(task)).isSolved);
}

/** The rules that the learner's file is known to pass. It is checked only if it has changed. */
export async function holdingOf(task: Task): Promise<Rule[]> {
  const { lastCheck } = readNotes(task);
  if (lastCheck?.key !== keyOf(task)) return (await check(task)).holding;
  const rules = inCheckingOrder(rulesOf(task));
  return rules.slice(0, rules.length - lastCheck.harderLeft);
}
