// `npm run bench:costs [WORD]`: what each interface costs. A word picks the rows that hold it.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CONTESTANTS } from "./contestants.ts";
import { JOBS } from "./jobs.ts";
import { inBench, measure, median, startServer } from "./measure.ts";
import { markdown } from "./table.ts";

const RUNS = 3;
const node = process.execPath;
const scratch = mkdtempSync(join(tmpdir(), "bench-"));
const newPath = (name: string) => join(mkdtempSync(join(scratch, "run-")), name);
const server = await startServer(JOBS.small!);

function time(makeCommand: () => string[]) {
  const runs = Array.from({ length: RUNS }, () => measure(makeCommand()));
  const megabytes = Math.round(median(runs.map((run) => run.megabytes)));
  return `${median(runs.map((run) => run.seconds)).toFixed(2)} s, ${megabytes} MB`;
}

function writeItems(count: number, format: string) {
  const spider = [inBench("probes/items-spider.js"), "-a", `items=${count}`];
  return time(() => [node, "dist/cli/main.js", ...spider, "-o", newPath(`items.${format}`)]);
}

function crawlWith(settings: object) {
  return [...CONTESTANTS.ours!.command, JSON.stringify({ ...server.task, settings })];
}

function crawlFromCache() {
  const command = crawlWith({ cache: newPath("cache") });
  measure(command);
  return time(() => command);
}

function queue(requests: number, hosts: number) {
  const probe = [inBench("probes/queue.js"), String(requests), String(hosts)];
  return measure([node, "--expose-gc", ...probe]).stdout.trim();
}

const COSTS: Record<string, () => string> = {
  "Node itself": () => time(() => [node, "--eval", "0"]),
  "Importing the package": () => time(() => [node, "--eval", 'import("crazy-scrapy")']),
  "The command, on one page, from JavaScript": () => writeItems(1, "jsonl"),
  "A million items to `.jsonl`": () => writeItems(1e6, "jsonl"),
  "A million items to `.json`": () => writeItems(1e6, "json"),
  "A million items to `.csv`": () => writeItems(1e6, "csv"),
  "Lesson 10": () => time(() => ["npx", "tsx", "lessons/10.ts"]),
  "5,000 small pages": () => time(() => crawlWith({})),
  "The same pages, with a `job`": () => time(() => crawlWith({ job: newPath("job") })),
  "The same pages, from a `cache`": crawlFromCache,
  "Each of a million queued requests, on 10 hosts": () => queue(1e6, 10),
  "Each of a million queued requests, on 100,000 hosts": () => queue(1e6, 1e5),
};

const chosen = Object.entries(COSTS).filter(([name]) => name.includes(process.argv[2] ?? ""));
try {
  console.log(
    markdown(
      ["What", "Cost"],
      chosen.map(([name, cost]) => [name, cost()]),
    ),
  );
} finally {
  server.stop();
  rmSync(scratch, { recursive: true });
}
