import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { makeFolder, runCommand, startCommand } from "../../command/support.ts";
import { withServer } from "../../support/server.ts";
import { ask, lapseLocks, redisSuite, until, withPages } from "./support.ts";

const pathsOf = (rows) => rows.map(({ url }) => new URL(url).pathname).sort();
const read = (folder, name) => readFileSync(join(folder, name), "utf8");
const linesOf = (text) => (text.match(/.+/g) ?? []).map((line) => JSON.parse(line));

/** A site on which the first requests for `/7` and `/8` get no answer. */
function withTwoStalls(use) {
  const stalls = (path, hits) => /^\/[78]$/.test(path) && hits.indexOf(path) === hits.length - 1;
  return withPages(12, (path, hits) => stalls(path, hits) && new Promise(() => {}), use);
}

redisSuite("The command, with --redis", (test) => {
  test("after kill -9, the others do its pages, and the files that all share lack nothing", (redis) =>
    withTwoStalls(async ({ origin, hits, all }) => {
      const folder = makeFolder({ "all.jsonl": '{"url":"http://old.test/old"}\n' });
      const words = [origin, "--redis", redis.url, "--concurrency", "2"];
      words.push("-O", "all.jsonl", "-o", "all.csv", "-o", "all.json");
      const doomed = startCommand(folder, ...words);
      await until(() => hits.includes("/8"));
      await until(async () => (await ask(redis, "keys", "*:lock")).length === 2);
      doomed.child.kill("SIGKILL");
      await doomed.ended;
      assert.equal(linesOf(read(folder, "all.jsonl")).length, 7);

      await lapseLocks(redis);
      const others = await Promise.all([1, 2].map(() => runCommand(folder, ...words)));
      for (const { code, stderr } of others) assert.equal(code, 0, stderr);
      assert.deepEqual(hits.toSorted(), all.concat("/7", "/8").sort());
      const late = await runCommand(folder, ...words);
      assert.equal(late.code, 0);
      assert.match(late.stderr, /^warn: This crawl has finished already\. To begin afresh: .*\n$/);

      assert.deepEqual(pathsOf(linesOf(read(folder, "all.jsonl"))), all);
      assert.deepEqual(pathsOf(JSON.parse(read(folder, "all.json"))), all);
      assert.deepEqual(pathsOf(parse(read(folder, "all.csv"), { bom: true, columns: true })), all);
    }));

  test("Ctrl-C hands its pages back, and so does a worker whose reader has left", (redis) =>
    withTwoStalls(async ({ origin, hits, all }) => {
      const words = [makeFolder(), origin, "--redis", redis.url, "--concurrency", "2"];
      const interrupted = startCommand(...words);
      await until(() => hits.includes("/8"));
      interrupted.child.kill("SIGINT");
      const first = await interrupted.ended;
      assert.equal(first.code, 130);
      assert.match(
        first.stderr,
        /Left over: 6 requests\n {2}Shared crawl: crazy-scrapy:127\.0\.0\.1-/,
      );
      assert.deepEqual(await ask(redis, "keys", "*:lock"), []);

      const unread = startCommand(...words);
      unread.child.stdout.destroy();
      await unread.ended;
      const last = await runCommand(...words);
      assert.deepEqual(pathsOf(linesOf(first.stdout + last.stdout)), all);
    }));

  test("a crawl that finished without a page is no success for a late worker", (redis) =>
    withServer(
      ({ socket }) => socket.destroy(),
      async (origin) => {
        const words = [makeFolder(), origin, "--redis", redis.url, "--retry-times", "0"];
        await runCommand(...words);
        const { code, stderr } = await runCommand(...words);
        assert.equal(code, 1);
        assert.match(stderr, /finished already, without getting a page\. To begin afresh/);
      },
    ));

  test(
    "no message shows the password, and another's file is refused",
    (redis) =>
      withPages(1, Function.prototype, async ({ origin }) => {
        const folder = makeFolder();
        writeFileSync(join(folder, "taken.jsonl"), "mine\n");
        const run = (login, ...more) => {
          const url = redis.url.replace("//", `//${login}@`);
          return runCommand(folder, origin, "--redis", url, "--log-level", "debug", ...more);
        };
        const results = await Promise.all([
          run(":wrong-sesame", "-o", "none.csv"),
          run(":open/sesame"),
          run(":open%2Fsesame", "-o", "taken.jsonl"),
          run(":open%2Fsesame", "--replay", "crawl.html", "--user-agent", "Bot", "-o", "a.json"),
        ]);
        const [wrong, unescaped, taken, right] = results;
        assert.match(wrong.stderr, /refused the login/);
        assert.match(unescaped.stderr, /in the password escaped/);
        assert.equal(right.code, 0);
        // If the other worker was quick, the crawl was over before this one came to its file.
        assert.match(taken.stderr, /exists, and is not this crawl's|finished already.*--askpass/);
        assert.equal(read(folder, "taken.jsonl"), "mine\n");
        assert.ok(!existsSync(join(folder, "none.csv")));
        assert.doesNotMatch(JSON.stringify(results) + read(folder, "crawl.html"), /sesame/);
      }),
    "--requirepass",
    "open/sesame",
  );
});
