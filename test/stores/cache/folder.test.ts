import assert from "node:assert/strict";
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Crawler, Request } from "crazy-scrapy";
import { newFolder } from "../../support/new-folder.ts";
import { suite } from "../../support/suite.ts";
import { filesIn, links, run, SHOP, spiderOf, walker } from "./support.ts";

const STORE = "crazy-scrapy-cache-v1";
const site = (path) => (path === "/" ? links(["/a", "/b"]) : `page ${path}`);

function folderWith(name) {
  const folder = newFolder();
  mkdirSync(folder);
  writeFileSync(join(folder, name), "mine");
  return folder;
}

function flipAByte(file) {
  const bytes = readFileSync(file);
  bytes[bytes.length - 1] ^= 1;
  writeFileSync(file, bytes);
}

suite("The cache's folder", (test) => {
  test("one of format version 1 always opens", async () => {
    // It was written by the first release that had a cache. Never make it afresh.
    const cache = newFolder();
    cpSync(join(import.meta.dirname, "version-1"), cache, { recursive: true });
    const { items, sent } = await run(cache, site, walker(), { userAgent: "Fixture" });
    assert.deepEqual(sent, []);
    assert.deepEqual(items, [{ path: "/", text: "Welcome back" }]);
  });

  test("another version, other files and a plain file are refused, and left alone", () => {
    for (const [name, message] of [
      ["crazy-scrapy-cache-v2", /format version 2.*Delete the folder/],
      ["notes.txt", /holds other files/],
    ]) {
      const cache = folderWith(name);
      const { mode } = statSync(cache);
      assert.throws(() => new Crawler(walker(), { cache }), message);
      assert.throws(() => new Crawler(walker(), { cache: join(cache, name) }), /is a file/);
      assert.deepEqual([readdirSync(cache), statSync(cache).mode], [[name], mode]);
    }
  });

  test("it is made for the first reply, for its owner alone", async () => {
    const missing = join(newFolder(), "inner");
    assert.doesNotThrow(() => new Crawler(walker(), { cache: missing }));
    assert.equal(existsSync(missing), false);
    const empty = newFolder();
    mkdirSync(empty);
    chmodSync(empty, 0o755);
    for (const cache of [missing, empty]) {
      await run(cache, site, walker());
      assert.deepEqual(readdirSync(cache), [STORE]);
      if (process.platform === "win32") continue;
      for (const path of [cache, join(cache, STORE)])
        assert.equal(statSync(path).mode & 0o777, 0o700);
    }
  });

  test("no file's name holds a secret, and no file holds a request's own headers", async () => {
    const cache = newFolder();
    const headers = { "x-api-key": "hidden", cookie: "sid=hidden" };
    const request = new Request(`${SHOP}/?token=secret`, { headers });
    await run(cache, site, spiderOf({ startRequests: () => [request], parse() {} }));
    assert.equal(filesIn(cache).length, 3);
    for (const file of filesIn(cache)) {
      assert.doesNotMatch(file.slice(cache.length), /secret|hidden|shop/);
      assert.doesNotMatch(readFileSync(file, "latin1"), /hidden/);
    }
  });

  test("a damaged entry or index is fetched again, once", async () => {
    const damages = [flipAByte, (file) => truncateSync(file, 9), (file) => truncateSync(file)];
    for (const part of [/content/, /index/, /./]) {
      for (const damage of damages) {
        const cache = newFolder();
        const first = await run(cache, site, walker());
        for (const file of filesIn(cache)) if (part.test(file.slice(cache.length))) damage(file);
        const second = await run(cache, site, walker());
        assert.deepEqual([second.sent.length, second.items], [3, first.items]);
        assert.deepEqual((await run(cache, site, walker())).sent, []);
      }
    }
  });

  test("a folder of recordings that cannot be read costs no page", async () => {
    const cache = newFolder();
    const first = await run(cache, site, walker());
    const recordings = join(cache, STORE, "recordings");
    const folder = join(recordings, readdirSync(recordings)[0]);
    rmSync(folder, { recursive: true });
    writeFileSync(folder, "");
    assert.deepEqual((await run(cache, site, walker())).items, first.items);
  });

  test("one that cannot be written costs no page, and gives one warning", async () => {
    const blocked = newFolder();
    mkdirSync(join(blocked, STORE), { recursive: true });
    writeFileSync(join(blocked, STORE, "tmp"), "in the way");
    for (const cache of [blocked, folderWith(STORE), join(folderWith("file"), "file", "inner")]) {
      const { items, warnings } = await run(cache, site, walker());
      assert.equal(items.length, 3);
      assert.equal(warnings.length, 1);
      assert.match(warnings[0], /not being kept in the cache/);
    }
  });

  test("two crawls may fill it at once", async () => {
    const cache = newFolder();
    const both = await Promise.all([run(cache, site, walker()), run(cache, site, walker())]);
    const third = await run(cache, site, walker());
    assert.deepEqual(third.sent, []);
    for (const { items, warnings } of both) assert.deepEqual([items, warnings], [third.items, []]);
  });
});
