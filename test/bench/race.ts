// Lets the contestants crawl one site in turn, and checks that they all did the same job.
import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { contestants } from "./contestants.ts";
import { measureProcess } from "./processes.ts";
import type { ContestantName, Figures, SiteResult } from "./results.ts";
import type { Visit } from "./server.ts";
import { titleOf, type Site } from "./sites.ts";
import { median, sum } from "./statistics.ts";

interface Run extends Figures {
  name: ContestantName;
  pages: Set<string>;
  counts: { items: number; titles: number };
}

/** Mean requests in flight per slot, leaving out a share of the first and of the last arrivals. */
function busyShare(visits: Visit[], slots: number, margin: number) {
  const arrivals = visits.map(({ arrived }) => arrived).sort((first, second) => first - second);
  const leftOut = Math.floor(arrivals.length * margin);
  const [from, to] = [arrivals.at(leftOut)!, arrivals.at(-1 - leftOut)!];
  const overlap = (visit: Visit) => Math.min(visit.answered, to) - Math.max(visit.arrived, from);
  return sum(visits.map((visit) => Math.max(0, overlap(visit)))) / (to - from) / slots;
}

function findDifferences(run: Run, first: Run): string[] {
  const onlyIn = (one: Run, other: Run) => [...one.pages].filter((url) => !other.pages.has(url));
  const lists = { missed: onlyIn(first, run), "also fetched": onlyIn(run, first) };
  const differences = Object.entries(lists)
    .filter(([, urls]) => urls.length > 0)
    .map(([verb, urls]) => `${verb} ${urls.length} pages, such as ${urls[0]}`);
  for (const kind of ["items", "titles"] as const) {
    const [actual, expected] = [run.counts[kind], first.counts[kind]];
    if (actual !== expected) differences.push(`gave ${actual} ${kind}, not ${expected}`);
  }
  return differences.map((difference) => `Beside ${first.name}, ${run.name} ${difference}`);
}

function medianFigures(runs: Run[]): Figures {
  const keys = ["seconds", "megabytes", "requests", "busy", "steadyBusy"] as const;
  const medianOf = (key: keyof Figures) => Number(median(runs.map((run) => run[key])).toFixed(3));
  return Object.fromEntries(keys.map((key) => [key, medianOf(key)])) as Figures;
}

export async function race(site: Site, names: ContestantName[], rounds: number) {
  const server = fork(join(import.meta.dirname, "server.ts"), [JSON.stringify(site)]);
  const [startUrl] = await once(server, "message");

  async function crawl(name: ContestantName): Promise<Run> {
    const command = contestants[name].command(startUrl, site.slots);
    const { seconds, megabytes, stdout, stderr } = measureProcess(command);
    server.send("visits");
    const [visits] = (await once(server, "message")) as [Visit[]];
    if (!stdout || visits.length === 0) throw new Error(`${name} did not crawl:\n${stderr}`);
    console.error(`  ${name.padEnd(8)}${seconds.toFixed(2)} s, ${visits.length} requests`);
    return {
      name,
      seconds,
      megabytes,
      requests: visits.length,
      busy: busyShare(visits, site.slots, 0),
      steadyBusy: busyShare(visits, site.slots, 0.1),
      pages: new Set(visits.filter(({ found }) => found).map(({ url }) => url)),
      counts: JSON.parse(stdout),
    };
  }

  // Taking turns spreads the machine's slow spells over all contestants.
  const runs: Run[] = [];
  for (let round = 0; round < rounds; round++) {
    for (const name of names) runs.push(await crawl(name));
  }
  server.disconnect();

  const runsOf = (name: ContestantName) => runs.filter((run) => run.name === name);
  return {
    title: titleOf(site),
    pages: runs[0]!.pages.size,
    slots: site.slots,
    latency: site.latency,
    differences: [...new Set(runs.flatMap((run) => findDifferences(run, runs[0]!)))],
    figures: Object.fromEntries(names.map((name) => [name, medianFigures(runsOf(name))])),
  } satisfies SiteResult;
}
