import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { makeFolder, runCommand, startCommand } from "../../command/support.ts";
import { withServer } from "../../support/server.ts";
import { suite } from "../../support/suite.ts";

suite("--cache", (test) => {
  test(
    "the URL form and the shell read what the first run kept",
    async () => {
      const asked = [];
      function serve({ url }, response) {
        asked.push(url);
        const headers = { "content-type": "text/html", "content-encoding": "gzip" };
        const page = `<title>Café</title><a href="/gone">x</a><a href="/a.pdf">y</a>`;
        response
          .writeHead(url === "/" || url === "/a.pdf" ? 200 : 404, headers)
          .end(gzipSync(page));
      }
      await withServer(serve, async (origin) => {
        const folder = makeFolder();
        const rowsOf = ({ stdout }) => stdout.trim().split("\n").sort();
        const first = await runCommand(folder, origin, "--cache", "pages");
        assert.match(first.stderr, /Cache: 0 hits/);
        const count = asked.splice(0).length;

        const second = await runCommand(folder, origin, "--cache", "pages", "--delay", "60000");
        assert.equal(rowsOf(second).length, 3);
        assert.deepEqual(rowsOf(second), rowsOf(first));
        assert.match(second.stderr, new RegExp(`Cache: ${count} hits`));

        const shell = startCommand(folder, "shell", origin, "--cache", "pages");
        shell.child.stdin.end(`response.css("title::text").get()\n`);
        assert.match((await shell.ended).stdout, /Café/);

        // In the recording, this page comes after others, which the shell will never ask for.
        const deep = startCommand(folder, "shell", `${origin}/gone`, "--cache", "pages");
        deep.child.stdin.end("response.status\n");
        assert.match((await deep.ended).stdout, /404/);
        assert.deepEqual(asked, []);
      });
    },
    { deadline: 90_000 },
  );

  test(
    "a folder of other files is refused in one line",
    async () => {
      const folder = makeFolder({ "notes.txt": "mine" });
      const { code, stderr } = await runCommand(folder, "http://127.0.0.1:1/", "--cache", ".");
      assert.equal(code, 1);
      assert.match(stderr, /^error: The folder \. is no cache.*\n$/);
    },
    { deadline: 30_000 },
  );
});
