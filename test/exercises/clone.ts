// A throwaway copy of the course, so that no test goes near a real learner's lessons/work.
import { execFile, spawn } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ROOT } from "../../lessons/support/runner/course.ts";

const COPIED = ["src", "lessons", "test/support", "package.json", "tsconfig.json"];
const ENV = { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined };
const runnerArguments = (script, words) => [
  "--import",
  "tsx/esm",
  `lessons/support/runner/${script}.ts`,
  ...words,
];

/** `numbers` are the exercises whose suites it needs. It is removed when the process ends. */
export function createClone(numbers) {
  const root = mkdtempSync(join(tmpdir(), "course-"));
  process.on("exit", () => rmSync(root, { recursive: true, force: true }));
  const filter = (source) => source !== join(ROOT, "lessons/work");
  for (const path of [...COPIED, ...numbers.map((number) => `test/${number}.test.ts`)]) {
    cpSync(join(ROOT, path), join(root, path), { recursive: true, filter });
  }
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"), "junction");

  const node = (words, { env, uid } = {}) =>
    new Promise((resolve) => {
      execFile(
        process.execPath,
        words,
        { cwd: root, env: { ...ENV, ...env }, uid },
        (error, stdout, stderr) =>
          resolve({ code: error ? error.code : 0, stdout, output: stdout + stderr }),
      );
    });
  return {
    root,
    node,
    exercise: (...words) => node(runnerArguments("main", words)),
    mine: (words, env) => node(runnerArguments("mine", words), { env }),
    exerciseAs: (uid, ...words) => node(runnerArguments("main", words), { uid }),
    startExercise: (...words) =>
      spawn(process.execPath, runnerArguments("main", words), { cwd: root, env: ENV }),
    read: (path) => readFileSync(join(root, path), "utf8"),
    rename: (from, to) => renameSync(join(root, from), join(root, to)),
    copyIn: (from, to) => cpSync(join(ROOT, from), join(root, to), { recursive: true }),
    remove: (path) => rmSync(join(root, path), { recursive: true, force: true }),
    write(path, text) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    },
  };
}
