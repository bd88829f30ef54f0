// The exercises, and where each one's files are.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Exercise } from "../exercises/exercise.ts";
import { rulesIn, type Rule } from "../rules.ts";
import { joinFiles } from "./join.ts";

export const ROOT = join(import.meta.dirname, "../../..");

export const exists = (path: string): boolean => existsSync(join(ROOT, path));

/** The course proper. */
export const COURSE = Array.from({ length: 19 }, (_, index) => String(index + 1).padStart(2, "0"));
/** Part V, which is optional. No lesson of it needs another, so it may have gaps. */
const PART_V = ["20", "21", "22", "23", "24"].filter((number) =>
  exists(`lessons/support/exercises/${number}`),
);
export const NUMBERS = [...COURSE, ...PART_V];

export const isOptional = ({ number }: Task): boolean => PART_V.includes(number);

/** Its file is a spider of its own, which no lesson's program imports. */
export const SPIDER_EXERCISE = "18";

/** The paths are from the root of the repository. */
export type Task = Omit<Exercise, "file"> & {
  /** The finished files, all of which `workFile` replaces. */
  files: string[];
  number: string;
  folder: string;
  workFile: string;
  testFile: string;
};

/** Something that the user can put right, such as a mistyped command. It is printed without a stack. */
export class UsageError extends Error {}

/** Reads a file of the repository. An editor may have saved it with Windows line endings. */
export const read = (path: string): string =>
  readFileSync(join(ROOT, path), "utf8").replaceAll("\r\n", "\n");

/** For the learner's files, which may be deleted or renamed at any moment. */
export function readIfThere(path: string): string | undefined {
  try {
    return read(path);
  } catch {
    return undefined;
  }
}

/** Reads both "8" and "08" as "08". */
export function toNumber(typed: string): string {
  const number = typed.padStart(2, "0");
  if (NUMBERS.includes(number)) return number;
  const optional = PART_V.length > 0 ? ` Part V adds ${PART_V.join(", ")}.` : "";
  throw new UsageError(
    `"${typed}" is not an exercise. They are numbered from 1 to ${COURSE.length}.${optional}`,
  );
}

export async function loadTask(number: string): Promise<Task> {
  const folder = `lessons/support/exercises/${number}`;
  if (!exists(`${folder}/exercise.ts`)) throw new UsageError(`${folder}/exercise.ts is missing.`);
  const exercise: Exercise = (await import(`../exercises/${number}/exercise.ts`)).default;
  return {
    ...exercise,
    files: [exercise.file].flat(),
    number,
    folder,
    workFile: `lessons/work/${number}.ts`,
    testFile: `test/${number}.test.ts`,
  };
}

/** One that cannot be loaded is left out. Asking for it by its number says what is wrong. */
export async function loadTasks(): Promise<Task[]> {
  const results = await Promise.allSettled(NUMBERS.map(loadTask));
  return results.filter((result) => result.status === "fulfilled").map((result) => result.value);
}

export const rulesOf = ({ testFile }: Task): Rule[] => rulesIn(read(testFile));

/** Our answer, as one file that can stand in the learner's place. */
export const solutionOf = ({ files }: Task): string => joinFiles(files, read);

/** Pairs each finished file with the learner's. */
export function swapsOf({ files, workFile }: Task): [ours: string, theirs: string][] {
  return files.map((file) => [file, workFile]);
}

/** How to see a solved exercise at work. The lesson and the runner both say it. */
export function howToRun({ number, workFile }: Task): string {
  if (number === SPIDER_EXERCISE) {
    return `While the tea shop is served, \`npm run crawl -- ${workFile}\` runs your spider.`;
  }
  return `\`npm run mine ${number}\` runs this lesson on your code.`;
}

export function starterOf({ number, title, folder }: Task): string {
  return [
    `// Exercise ${number}: ${title}. Its rules are in lessons/${number}.md, under "Exercise".`,
    `// Check your work with: npm run exercise ${number}`,
    "",
    read(`${folder}/starter.ts`),
  ].join("\n");
}

/** Runs a command, and turns a UsageError into a message and the exit code 2. */
export async function runCommand(command: () => Promise<void>): Promise<void> {
  // The reader of a pipe, such as `head`, may leave before we have finished.
  process.stdout.on("error", () => process.exit());
  try {
    await command();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    console.error(error.message);
    process.exitCode = 2;
  }
}
