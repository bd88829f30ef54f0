// tsx runs a file without looking at its types, so the compiler is asked separately.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, UsageError } from "./course.ts";

const COMPILER = join(ROOT, "node_modules/typescript/bin/tsc");
/** An error's later lines are indented. */
const ERROR = /^(.+)\((\d+),\d+\): error TS\d+: (.*(?:\n .*)*)/gm;

export interface TypeMistake {
  /** As `path:line`. */
  place: string;
  message: string;
}

function compile(settingsFile: string): Promise<{ hasFailed: boolean; output: string }> {
  // On so few files, more threads only repeat each other's work, and slow the rules beside them.
  const command = [COMPILER, "--project", settingsFile, "--pretty", "false", "--singleThreaded"];
  // The compiler is a Go program, and ends too soon for collecting its garbage to pay.
  const options = { cwd: ROOT, env: { ...process.env, GOGC: "off" } };
  return new Promise((resolve) => {
    execFile(process.execPath, command, options, (error, stdout, stderr) => {
      resolve({ hasFailed: error !== null, output: (stdout + stderr).replaceAll("\r\n", "\n") });
    });
  });
}

/** The type errors in `file` alone, under the project's settings. It writes into `scratchFolder`. */
export async function typeMistakesIn(file: string, scratchFolder: string): Promise<TypeMistake[]> {
  const settingsFile = join(scratchFolder, "tsconfig.json");
  const settings = {
    extends: join(ROOT, "tsconfig.json"),
    compilerOptions: { typeRoots: [join(ROOT, "node_modules/@types")] },
    files: [join(ROOT, file)],
    include: [],
  };
  writeFileSync(settingsFile, JSON.stringify(settings));

  const { hasFailed, output } = await compile(settingsFile);
  if (hasFailed && !output.includes("error TS")) {
    throw new UsageError(`The type checker could not run. Does \`npx tsc\` work?\n${output}`);
  }
  return Array.from(output.matchAll(ERROR))
    .filter(([, path]) => path?.endsWith(file))
    .map(([, , line, message = ""]) => ({ place: `${file}:${line}`, message }));
}
