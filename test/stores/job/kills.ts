// Runs the command on one job again and again, killing it at seeded moments, and then lets it finish.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { makeFolder, startCommand } from "../../command/support.ts";
import { withServer } from "../../support/server.ts";
import { createShop, idsOfWholeCrawl } from "./shop.ts";
import { idsOf } from "./support.ts";

const CONCURRENCY = 5;
/** In slots, in callbacks that pause, and waiting for the disk. */
const MOST_UNDER_WAY = 4 * CONCURRENCY;
const SPIDER = `import { setTimeout } from "node:timers/promises";
import { ShopSpider } from ${JSON.stringify(import.meta.resolve("./shop.ts"))};
export default class extends ShopSpider {
  pause = () => setTimeout(5);
  opened() { console.error("opened"); }
  closed() { console.error("closed"); }
}`;
const readLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const READERS = {
  "items.jsonl": readLines,
  "items.json": JSON.parse,
  "items.csv": (text) => parse(text, { bom: true, columns: true }),
};

/** Gives how many runs were killed, and the most pages that one kill caused to be fetched again. */
export async function proveKills({ seed, kills, pages, toStdout = false, starts = "list" }) {
  const folder = makeFolder({ "spider.ts": SPIDER });
  const shop = createShop(pages);
  const lastFetchedIn = new Map();
  const refetched = [];
  let run = 0;
  let onRequest = () => {};

  function handle({ url, headers }, response) {
    const reply = shop(url, headers.cookie);
    const earlier = lastFetchedIn.get(url);
    // Only these paths are asked for once in a whole crawl.
    if (/^\/(old|stock|count|page)\//.test(url) && reply.status !== 500) {
      if (earlier !== undefined) refetched[earlier] = (refetched[earlier] ?? 0) + 1;
      lastFetchedIn.set(url, run);
    }
    onRequest();
    response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
  }

  return withServer(handle, async (origin) => {
    const files = toStdout ? [] : Object.keys(READERS);
    const words = ["spider.ts", "--job", "job", "-a", `origin=${origin}`, "-a", `starts=${starts}`];
    words.push(...files.flatMap((file) => ["-o", file]));
    const numbers = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: kills });
    let killed = 0;

    for (const number of numbers) {
      const { child, ended } = startCommand(folder, ...words);
      const kill = () => setTimeout(() => child.kill("SIGKILL"), number % 7);
      const killAt = (word) => child.stderr.on("data", (text) => text.includes(word) && kill());
      let requestsLeft = 1 + (number % Math.ceil((2.5 * pages) / kills));
      // Most die in mid-crawl. Some die as they begin, and some as they write their files.
      const moment = Math.floor(number / 1000);
      if (moment === 0) killAt("opened");
      killAt("closed");
      onRequest = () => {
        requestsLeft -= 1;
        if (requestsLeft !== 0) return;
        if (moment === 1) child.kill("SIGINT");
        else kill();
      };
      const { code, stderr } = await ended;
      assert.ok([null, 0, 130].includes(code) && !/error:/.test(stderr), stderr);
      if (code === null) killed += 1;
      run += 1;
    }

    onRequest = () => {};
    const { code, stdout, stderr } = await startCommand(folder, ...words).ended;
    assert.equal(code, 0, stderr);
    const expected = idsOfWholeCrawl(pages);
    if (toStdout) assert.deepEqual(idsOf(readLines(stdout)), expected);
    for (const file of files) {
      assert.deepEqual(idsOf(READERS[file](readFileSync(join(folder, file), "utf8"))), expected);
    }
    assert.deepEqual(readdirSync(folder).sort(), [...files, "job", "spider.ts"].sort());
    const mostRefetched = Math.max(0, ...refetched.filter(Boolean));
    assert.ok(mostRefetched <= MOST_UNDER_WAY, `${mostRefetched} pages were fetched again`);
    return { killed, mostRefetched };
  });
}
