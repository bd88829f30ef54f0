// Lets the contestants do one job in turn, and checks that they all did the same.
import { CONTESTANTS } from "./contestants.ts";
import { leastSeconds, type Job } from "./jobs.ts";
import { measure, median, startServer } from "./measure.ts";
import type { Race } from "./table.ts";

type Run = ReturnType<typeof measure> & { name: string; pages: Set<string> };

/** The parsers mend broken markup in different ways, so queries may find this share more or less. */
const VALUES_TOLERANCE = 0.02;

function requireSameJob(run: Run, first: Run) {
  const [counts, expected] = [JSON.parse(run.stdout), JSON.parse(first.stdout)];
  const odd = [...run.pages, ...first.pages].find(
    (url) => run.pages.has(url) !== first.pages.has(url),
  );
  if (odd) throw new Error(`Only one of ${first.name} and ${run.name} fetched ${odd}`);
  const hasSameValues =
    Math.abs(counts.values - expected.values) <= expected.values * VALUES_TOLERANCE;
  if (counts.items === 0 || counts.items !== expected.items || !hasSameValues) {
    throw new Error(`${first.name} gave ${first.stdout}but ${run.name} gave ${run.stdout}`);
  }
}

export async function race(job: Job, allNames: string[], rounds: number): Promise<Race> {
  const names = allNames.filter((name) => !job.hosts || CONTESTANTS[name]!.keepsDelays);
  const server = await startServer(job);
  const runs: Run[] = [];
  // Taking turns spreads the machine's slow spells over all contestants.
  for (let round = 0; round < rounds; round++) {
    for (const name of names) {
      const measured = measure([...CONTESTANTS[name]!.command, JSON.stringify(server.task)]);
      const run = { ...measured, name, pages: await server.takeServedPages() };
      console.error(`${job.title}: ${name} took ${run.seconds.toFixed(2)} s`);
      runs.push(run);
      requireSameJob(run, runs[0]!);
    }
  }
  server.stop();

  function figuresOf(name: string) {
    const own = runs.filter((run) => run.name === name);
    const seconds = median(own.map((run) => run.seconds));
    return [name, { seconds, megabytes: median(own.map((run) => run.megabytes)) }];
  }
  const figures = Object.fromEntries(names.map(figuresOf));
  return { title: job.title, pages: runs[0]!.pages.size, least: leastSeconds(job), figures };
}
