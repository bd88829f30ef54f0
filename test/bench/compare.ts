// Races the contestants that are at hand on the sites that are at hand.
import { existsSync } from "node:fs";
import { availableParallelism, cpus, totalmem, type } from "node:os";
import { join } from "node:path";
import { contestants } from "./contestants.ts";
import type { Options } from "./options.ts";
import { race } from "./race.ts";
import { LABELS, namesIn, type Results } from "./results.ts";
import { START_PATH, titleOf, type Site } from "./sites.ts";

function describeHardware() {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  return `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, ${memory}, ${type()}`;
}

function isAtHand(site: Site) {
  if (!("folder" in site) || existsSync(join(site.folder, START_PATH))) return true;
  console.error(`Skipping ${site.title}: ${site.howToGet}.`);
  return false;
}

export async function compare(options: Options): Promise<Results> {
  const results: Results = {
    date: new Date().toISOString().slice(0, 10),
    hardware: describeHardware(),
    node: process.versions.node,
    versions: {},
    runs: options.runs,
    sites: [],
  };
  for (const name of options.contestants) {
    const version = contestants[name].prepare();
    if (version) results.versions[name] = version;
    else console.error(`Skipping ${LABELS[name]}: ${contestants[name].howToGet}.`);
  }
  const [names, sites] = [namesIn(results), options.sites.filter(isAtHand)];
  if (names.length === 0 || sites.length === 0) throw new Error("Nothing is left to measure.");
  for (const site of sites) {
    console.error(titleOf(site));
    results.sites.push(await race(site, names, options.runs));
  }
  return results;
}
