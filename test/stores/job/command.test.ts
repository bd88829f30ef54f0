import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeFolder, runCommand, spiderSource } from "../../command/support.ts";
import { withServer } from "../../support/server.ts";
import { suite } from "../../support/suite.ts";
import { proveKills } from "./kills.ts";

const SLOW = { deadline: 100_000 };
const read = (folder, name) => readFileSync(join(folder, name), "utf8");
const countTo = (last, item) =>
  spiderSource(`*parse(response) {
  const page = Number(response.url.split("/").at(-1));
  yield ${item};
  if (page < ${last}) yield response.follow("/" + (page + 1));
}`);

suite("--job", (test) => {
  test(
    "after kills, each format holds every item once, and no draft is left",
    async () => {
      const { killed } = await proveKills({ seed: 1, kills: 5, pages: 150 });
      assert.ok(killed >= 3, `${killed} were killed`);
    },
    SLOW,
  );

  test(
    "it writes what a plain run would, replaces only its own files, and knows when it is done",
    async () => {
      const item = `new (class { no = undefined; page = page; when = new Date(0); tags = new Set([1]); })()`;
      const folder = makeFolder({ "a.js": countTo(3, item), "b.js": countTo(3, "{}") });
      const [plain, stopped] = await Promise.all([
        runCommand(folder, "a.js", "-o", "plain.csv"),
        runCommand(folder, "a.js", "--job", "job", "-o", "job/a.csv", "--page-limit", "2"),
      ]);
      assert.deepEqual([plain.code, stopped.code], [0, 0]);
      assert.match(stopped.stderr, /Run the same command to go on/);
      const resumed = await runCommand(folder, "a.js", "--job", "job", "-o", "job/a.csv");
      assert.match(resumed.stderr, /2 pages, 4 items.*\n.*2 items came from earlier runs\.\n$/);
      assert.equal(read(folder, "job/a.csv"), read(folder, "plain.csv"));

      appendFileSync(join(folder, "job/a.csv"), "my note");
      const edited = await runCommand(folder, "a.js", "--job", "job", "-o", "job/a.csv");
      assert.match(edited.stderr, /a.csv exists. Use -O/);
      assert.match(read(folder, "job/a.csv"), /my note$/);
      const other = await runCommand(folder, "b.js", "--job", "job");
      assert.deepEqual([other.code, other.stdout], [1, ""]);
      assert.match(other.stderr, /^error: job holds another job: .* spider a, not b\. .*\n$/);

      const finished = await runCommand(folder, "a.js", "--job", "job");
      assert.match(finished.stderr, /The job in job is finished.*\n.* 0 pages, 4 items/);
      assert.deepEqual([finished.code, finished.stdout.trim().split("\n").length], [0, 4]);
    },
    SLOW,
  );

  test(
    "a URL's listing goes on too, and stays on its host",
    async () => {
      function handle({ url }, response) {
        if (url === "/exit") response.writeHead(302, { location: "http://127.0.0.1:1/" });
        else if (url !== "/" && url !== "/a") response.writeHead(404);
        response.end(`<a href="/a"></a><a href="/exit"></a><a href="/gone"></a>`);
      }
      await withServer(handle, async (origin) => {
        const folder = makeFolder();
        await runCommand(folder, origin, "--job", "job", "--page-limit", "1");
        const { stdout } = await runCommand(folder, origin, "--job", "job");
        const rows = stdout
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line));
        const shown = rows.map(({ url, status }) => `${url.slice(origin.length)} ${status}`);
        assert.deepEqual(shown.sort(), ["/ 200", "/a 200", "/exit 302", "/gone 404"]);
      });
    },
    SLOW,
  );

  test(
    "an item that no format can write is reported as in a plain run",
    async () => {
      const folder = makeFolder({ "a.js": countTo(0, "{ page: 1n }") });
      const runs = [runCommand(folder, "a.js"), runCommand(folder, "a.js", "--job", "job")];
      const [plain, job] = await Promise.all(runs);
      assert.match(plain.stderr, /BigInt/);
      assert.equal(job.stderr.split("Finished")[0], plain.stderr.split("Finished")[0]);
    },
    SLOW,
  );

  test(
    "a job that finished without a page says so, and blames no start URL",
    () =>
      withServer(
        ({ socket }) => socket.destroy(),
        async (origin) => {
          const words = [makeFolder(), origin, "--job", "job", "--retry-times", "0", "-o", "a.csv"];
          await runCommand(...words);
          const { code, stderr } = await runCommand(...words);
          assert.equal(code, 1);
          assert.match(stderr, /finished without having got a page.*delete that folder/);
          assert.match(stderr, /No items: no page was fetched/);
        },
      ),
    SLOW,
  );

  test(
    "a disk that takes no more is an error, after which the job goes on",
    async () => {
      if (process.platform === "win32") return console.log("Skipped: a full disk needs ulimit");
      const folder = makeFolder({ "a.js": countTo(299, "{ page }") });
      const words = ["a.js", "--job", "job", "-o", "a.json"];
      const main = [
        "--import",
        import.meta.resolve("tsx"),
        fileURLToPath(import.meta.resolve("#cli/main")),
      ];
      // No file may grow past 64 blocks. tsx would cache files that the limit has cut short.
      const limited = ["-c", 'ulimit -f 64; exec "$@"', "sh", process.execPath, ...main, ...words];
      const env = { ...process.env, TSX_DISABLE_CACHE: "1" };
      const full = spawnSync("sh", limited, { cwd: folder, env, encoding: "utf8" });
      assert.match(
        full.stderr,
        /^error: Cannot keep the job in job: the disk is full .* Nothing is lost/,
      );
      assert.deepEqual([full.status, readdirSync(folder).sort()], [1, ["a.js", "job"]]);
      const { code, stderr } = await runCommand(folder, ...words);
      assert.deepEqual([code, /came from earlier runs/.test(stderr)], [0, true]);
      const pages = JSON.parse(read(folder, "a.json")).map(({ page }) => page);
      assert.deepEqual(pages, [...Array(300).keys()]);
    },
    SLOW,
  );
});
