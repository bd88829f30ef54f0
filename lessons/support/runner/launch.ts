import { spawn, type ChildProcess, type StdioOptions } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "./course.ts";

export interface Launch {
  /** What to import first, so that TypeScript runs. */
  compiler: string;
  /** A module of the folder `child`, which runs before the program does. */
  preload: string;
  /** The program's path, and its arguments. */
  program: string[];
  /** Each pair is a file that the program imports, and the file that it gets in its place. */
  swaps: [ours: string, theirs: string][];
  /** When to kill it, in ms. */
  timeout: number;
  stdio: StdioOptions;
  env?: Record<string, string>;
}

export const urlOf = (path: string): string => pathToFileURL(join(ROOT, path)).href;

/** Starts a program in a process of its own, since a learner's code may hang, exit or use up its memory. */
export function launch(parts: Launch): ChildProcess {
  const { compiler, preload, program, swaps, timeout, stdio, env } = parts;
  const preloadUrl = urlOf(`lessons/support/runner/child/${preload}`);
  const imports = ["--import", compiler, "--import", preloadUrl];
  const EXERCISE_SWAPS = JSON.stringify(swaps.map((pair) => pair.map(urlOf)));
  const options = { cwd: ROOT, env: { ...process.env, ...env, EXERCISE_SWAPS }, stdio, timeout };
  return spawn(process.execPath, ["--max-old-space-size=1024", ...imports, ...program], {
    ...options,
    killSignal: "SIGKILL",
  });
}
