// What `--job` costs where it shows most: tiny pages from loopback, so that the crawl never waits.
import assert from "node:assert/strict";
import { makeFolder, runCommand } from "../../command/support.ts";
import { withServer } from "../../support/server.ts";

const PAGES = 5000;
const ROUNDS = 5;
const MOST = 1.5;
const SPIDER = `import { Spider } from "crazy-scrapy";
export default class extends Spider {
  startUrls = this.args.url;
  began = { time: performance.now(), cpu: process.cpuUsage() };
  *parse(response) {
    yield { url: response.url, title: response.css("h1::text").get() };
    yield* response.followAll("a");
  }
  closed() {
    const { user, system } = process.cpuUsage(this.began.cpu);
    console.log(JSON.stringify({ time: performance.now() - this.began.time, cpu: user + system }));
  }
}`;

function handle({ url }, response) {
  const page = Number(url.slice(1));
  const links = [1, 2, 3, 4, 5].map((step) => page * 5 + step).filter((link) => link < PAGES);
  response.end(`<h1>Page ${page}</h1>${links.map((link) => `<a href="/${link}">x</a>`).join("")}`);
}

async function measure(origin, ...words) {
  const folder = makeFolder({ "a.js": SPIDER });
  const run = await runCommand(folder, "a.js", "-a", `url=${origin}/0`, "-o", "a.jsonl", ...words);
  assert.ok(run.stderr.includes(`${PAGES} pages, ${PAGES} items`), run.stderr);
  return JSON.parse(run.stdout);
}

const ratios = { time: [], cpu: [] };
await withServer(handle, async (origin) => {
  for (let round = 0; round < ROUNDS; round += 1) {
    const inMemory = await measure(origin);
    const asJob = await measure(origin, "--job", "job");
    for (const [name, list] of Object.entries(ratios)) list.push(asJob[name] / inMemory[name]);
  }
});
const medianOf = (list) => list.toSorted((one, other) => one - other)[Math.floor(ROUNDS / 2)];
for (const [name, list] of Object.entries(ratios)) {
  const rounds = list.map((ratio) => ratio.toFixed(2)).join(", ");
  console.log(`${name}: ${medianOf(list).toFixed(2)} times that in memory (${rounds})`);
}
assert.ok(medianOf(ratios.cpu) <= MOST, `A job takes more than ${MOST} times the CPU time`);
