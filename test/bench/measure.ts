// Runs other programs, and measures them from the outside.
import { fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { Job } from "./jobs.ts";

export const inBench = (path: string) => join(import.meta.dirname, path);

/** Runs a command from its start to its exit. GNU `time` sees the peak memory of any process. */
export function measure(command: string[]) {
  const options = { cwd: inBench("../.."), encoding: "utf8", maxBuffer: 2 ** 30 } as const;
  const started = performance.now();
  const child = spawnSync("time", ["-f", "peak %M", ...command], options);
  const seconds = (performance.now() - started) / 1000;
  if (child.error)
    throw new Error(`Cannot run \`time\` (apt install time): ${child.error.message}`);
  if (child.status !== 0) throw new Error(`${command.join(" ")} failed:\n${child.stderr}`);
  const megabytes = Number(/peak (\d+)\s*$/.exec(child.stderr)?.[1]) / 1024;
  return { seconds, megabytes, stdout: child.stdout };
}

export function median(values: number[]): number {
  const sorted = values.toSorted((one, other) => one - other);
  const middle = (sorted.length - 1) / 2;
  return Number(((sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2).toFixed(3));
}

/** Serves the job's site. `task` is the argument that tells a contestant what to do. */
export async function startServer(job: Job) {
  const server = fork(inBench("server.ts"), [JSON.stringify(job)]);
  const [startUrls] = (await once(server, "message")) as [string[]];
  // A manual may link to another port of this machine, as Django's does to 8000.
  const origins = startUrls.map((url) => new URL(url).origin.replaceAll(".", "\\."));
  const allow = `^(${origins.join("|")})/`;
  return {
    task: {
      startUrls,
      allow,
      slots: job.slots,
      delay: job.hosts?.delay ?? 0,
      queries: job.queries,
    },
    async takeServedPages(): Promise<Set<string>> {
      server.send("served");
      return new Set((await once(server, "message"))[0]);
    },
    stop: () => server.disconnect(),
  };
}
