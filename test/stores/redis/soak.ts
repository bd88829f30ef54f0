// The long proofs of --redis, through the command: `npm run soak:redis -- speed kills`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, startCommand } from "../../command/support.ts";
import { withRedis } from "./server.ts";
import { ask, sleep, until, withPages } from "./support.ts";

const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

function pathsIn(folder) {
  const lines = readFileSync(join(folder, "all.jsonl"), "utf8").trim().split("\n");
  return lines.map((line) => new URL(JSON.parse(line).url).pathname).sort();
}

/**
 * 80 pages of 2 s each, and two slots a worker. The home page is held back until every worker has
 * connected, and the time runs from then until the last has exited.
 */
function timeCrawl(redis, workers) {
  let began;
  async function wait(path) {
    if (path !== "/") return sleep(2000);
    // Each worker has two connections, and we have one.
    const countClients = async () => (await ask(redis, "client", "list")).trim().split("\n").length;
    await until(async () => (await countClients()) > 2 * workers);
    began = performance.now();
  }
  return withPages(80, wait, async ({ origin, hits, all }) => {
    const folder = makeFolder();
    const words = [origin, "--redis", redis.url, "--concurrency", "2", "-o", "all.jsonl"];
    const launchedAt = performance.now();
    await Promise.all(Array.from({ length: workers }, () => startCommand(folder, ...words).ended));
    const time = performance.now() - began;
    assert.deepEqual(hits.toSorted(), all);
    assert.deepEqual(pathsIn(folder), all);
    console.log(`Starting ${workers} worker(s) took ${seconds(began - launchedAt)}`);
    return time;
  });
}

async function speed(redis) {
  const times = {};
  for (const workers of [1, 2, 4]) {
    times[workers] = await timeCrawl(redis, workers);
    const speedUp = (times[1] / times[workers]).toFixed(2);
    console.log(
      `${workers} worker(s): ${seconds(times[workers])}, ${speedUp} times as fast as one`,
    );
  }
  assert.ok(times[1] / times[4] >= 3.5, "Four workers must be 3.5 times as fast as one");
}

/** Three workers. Ten times one is killed and replaced, and half way Redis is killed too. */
function kills(redis) {
  const askedAt = new Map();
  let longestMove = 0;
  function wait(path) {
    const now = performance.now();
    longestMove = Math.max(longestMove, now - (askedAt.get(path) ?? now));
    askedAt.set(path, now);
    return sleep(100);
  }
  return withPages(3000, wait, async ({ origin, hits, all }) => {
    const folder = makeFolder();
    const start = () => startCommand(folder, origin, "--redis", redis.url, "-o", "all.jsonl");
    const workers = [start(), start(), start()];
    for (let round = 1; round <= 10; round += 1) {
      await until(() => hits.length > round * 271);
      if (round === 5) await redis.stop().then(() => redis.start());
      workers.shift().child.kill("SIGKILL");
      workers.push(start());
    }
    for (const { ended } of workers) {
      const { code, stderr } = await ended;
      assert.equal(code, 0, stderr);
    }
    const paths = pathsIn(folder);
    assert.deepEqual([...new Set(paths)], all);
    console.log(`All ${all.length} items, and ${paths.length - all.length} of them twice`);
    console.log(`${hits.length - all.length} pages were fetched again`);
    console.log(`The slowest went to another worker after ${seconds(longestMove)}`);
    assert.ok(longestMove < 30_000);
  });
}

const PROOFS = { speed, kills };
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PROOFS);
for (const name of names) await withRedis(["--appendonly", "yes"], PROOFS[name]);
