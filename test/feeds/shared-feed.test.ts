import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { catchUpSharedFeed, openSharedFeed } from "#feeds/shared-feed";
import { makeFolder } from "../command/support.ts";
import { suite } from "../support/suite.ts";

const read = (path) => fs.readFileSync(path, "utf8");
const open = (path, overwrite = false, crawlId = "one") =>
  openSharedFeed(path, { crawlId, overwrite });

suite("A feed that workers share", (test) => {
  test("-O empties the file once, at the first item, and keeps it private", async () => {
    const folder = makeFolder({ "a.jsonl": "old\n" });
    const path = join(folder, "a.jsonl");
    fs.chmodSync(path, 0o600);
    const [first, second] = [await open(path, true), await open(path, true)];
    assert.equal(read(path), "old\n");
    await first.write({ n: 1 });
    await second.write({ n: 2 });
    await first.write({ n: 3 });
    assert.equal(read(path), '{"n":1}\n{"n":2}\n{"n":3}\n');
    if (process.platform !== "win32") assert.equal(fs.statSync(path).mode & 0o777, 0o600);
    assert.deepEqual(fs.readdirSync(folder).sort(), [".a.jsonl.one", "a.jsonl"]);
    for (const feed of [first, second]) await feed.close();
  });

  test("-o joins this crawl's file, and refuses another's", async () => {
    for (const name of ["a.jsonl", "a.csv"]) {
      const path = join(makeFolder(), name);
      const [first, rival] = [await open(path), await open(path, false, "two")];
      await first.write({ n: 1 });
      await assert.rejects(rival.write({ n: 3 }), /has made it meanwhile/);
      await assert.rejects(open(path, false, "two"), /is not this crawl's/);
      const second = await open(path, name === "a.jsonl");
      await second.write({ n: 2 });
      for (const feed of [first, second]) await feed.close();
      assert.match(read(path), /1[^]*2/);
    }
  });

  test("half a line from a killed worker spoils no other", async () => {
    const path = join(makeFolder(), "a.jsonl");
    const feed = await open(path);
    await feed.write({ n: 1 });
    fs.appendFileSync(path, `{"text":"${"é".repeat(5000)}`);
    await feed.write({ n: 2 });
    await feed.close();
    assert.deepEqual(read(path).trim().split("\n").map(JSON.parse), [{ n: 1 }, { n: 2 }]);
  });

  test("a CSV has every worker's rows and columns, as one process would write them", async () => {
    const path = join(makeFolder(), "a.csv");
    const [first, second] = [await open(path), await open(path)];
    const long = "新".repeat(50_000);
    await first.write({ a: undefined, b: "=1+1" });
    await second.write({ a: new Date(0), c: long });
    first.abandon();
    await second.close();
    assert.equal(read(path), `\uFEFFa,b,c\r\n,'=1+1,\r\n1970-01-01T00:00:00.000Z,,${long}\r\n`);
  });

  test("once the crawl is over, a killed worker's items reach the file, and an edit stands", async () => {
    const path = join(makeFolder(), "a.json");
    const killed = await open(path);
    await killed.write({ n: 1 });
    killed.abandon();
    catchUpSharedFeed(path, "one");
    assert.deepEqual(JSON.parse(read(path)), [{ n: 1 }]);
    fs.writeFileSync(path, "edited");
    fs.utimesSync(path, new Date(), new Date(Date.now() + 5000));
    catchUpSharedFeed(path, "one");
    assert.equal(read(path), "edited");
  });
});
