// Runs other programs, and measures them from the outside.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

export type Command = string[];

const root = join(import.meta.dirname, "../..");

// The `time` program sees the peak memory of any process, whatever its language.
const time =
  process.platform === "darwin"
    ? { options: ["-l"], peak: /(\d+) +maximum resident set size/, unit: 1 }
    : { options: ["-f", "peak %M kB"], peak: /peak (\d+) kB\s*$/, unit: 1024 };

/** Runs a command in the project's folder, from its start to its exit. Throws if it fails. */
export function measureProcess(command: Command) {
  const options = { cwd: root, encoding: "utf8", maxBuffer: 2 ** 30 } as const;
  const started = performance.now();
  const child = spawnSync("time", [...time.options, ...command], options);
  const seconds = (performance.now() - started) / 1000;
  if (child.error) {
    throw new Error(`Cannot run \`time\` (Debian: apt install time): ${child.error.message}`);
  }
  if (child.status !== 0) throw new Error(`${command.join(" ")} failed:\n${child.stderr}`);
  const megabytes = (Number(child.stderr.match(time.peak)?.[1]) * time.unit) / 2 ** 20;
  return { seconds, megabytes, stdout: child.stdout, stderr: child.stderr };
}

/** Tells whether npm succeeded. What it prints goes to stderr, to keep the tables apart. */
export function runNpm(args: string[]): boolean {
  return spawnSync("npm", args, { cwd: root, stdio: ["ignore", 2, 2] }).status === 0;
}
