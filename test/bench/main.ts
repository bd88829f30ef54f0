// `npm run bench`: races CrazyScrapy against its peers. lessons/appendix/speed.md has the method.
import { existsSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { CONTESTANTS } from "./contestants.ts";
import { JOBS, type Job } from "./jobs.ts";
import { race } from "./race.ts";
import { delayTable, RESULTS_FILE, speedTable } from "./table.ts";

const USAGE = `Usage: npm run bench -- [JOB or FOLDER...] [--only NAME,NAME] [--runs N] [--save]

A JOB is one of ${Object.keys(JOBS).join(", ")}. By default all run.
A FOLDER of HTML is crawled from its index.html.
A NAME is one of ${Object.keys(CONTESTANTS).join(", ")}. Set SCRAPY if scrapy is not on PATH.
--save writes results.json, from which \`npm run refresh\` makes the tables in speed.md.`;

function jobFor(word: string): Job {
  const folder = resolve(process.env.INIT_CWD ?? ".", word);
  const job = JOBS[word] ?? { title: basename(folder), folder, slots: 16 };
  if (!job.folder || existsSync(`${job.folder}/index.html`)) return job;
  throw new Error(`There is no ${job.folder}/index.html.\n\n${USAGE}`);
}

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      only: { type: "string", default: Object.keys(CONTESTANTS).join(",") },
      runs: { type: "string", default: "3" },
      save: { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (values.help) return console.log(USAGE);
  const [names, runs] = [values.only.split(","), Number(values.runs)];
  if (!names.every((name) => name in CONTESTANTS) || !(runs >= 1)) throw new Error(USAGE);
  const jobs = (positionals.length > 0 ? positionals : Object.keys(JOBS)).map(jobFor);
  const versions = Object.fromEntries(names.map((name) => [name, CONTESTANTS[name]!.prepare()]));

  const races = [];
  for (const job of jobs) races.push(await race(job, names, runs));
  const results = { node: process.versions.node, versions, runs, races };
  if (races.some(({ least }) => !least)) console.log(`\n${speedTable(results)}`);
  if (races.some(({ least }) => least)) console.log(`\n${delayTable(results)}`);
  if (values.save) writeFileSync(RESULTS_FILE, `${JSON.stringify(results, null, 2)}\n`);
}

await main().catch((error: Error) => {
  console.error(error.message);
  // Exiting also ends a server that is still up.
  process.exit(1);
});
