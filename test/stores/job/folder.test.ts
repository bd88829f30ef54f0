import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { CrawlSpider, LinkExtractor, Rule, Spider } from "crazy-scrapy";
import { makeFolder } from "../../command/support.ts";
import { suite } from "../../support/suite.ts";
import { FormatOne, formatOneSite } from "./format-1.ts";
import { newJob, runJob } from "./support.ts";

const LABEL = "crazy-scrapy-job.json";

class Shop extends Spider {
  startUrls = ["http://shop.test/a", "http://shop.test/b"];
  parse({ url }) {
    return { url };
  }
}

/** Every file below the folder, with its contents. */
function contentsOf(folder) {
  const entries = fs.readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return entries.map((path) => [path, fs.statSync(path).isFile() && fs.readFileSync(path)]);
}

async function halfDoneJob(spider = new Shop({ size: "1" })) {
  const job = newJob();
  await runJob(spider, job, undefined, { pageLimit: 1 });
  return job;
}

async function assertRefused(spider, job, message) {
  const before = contentsOf(join(job, ".."));
  spider.opened = () => assert.fail("opened() ran");
  const { error, sent } = await runJob(spider, job);
  assert.match(error.message, message);
  assert.deepEqual([sent, contentsOf(join(job, ".."))], [[], before]);
}

suite("A job's folder", (test) => {
  test("another spider, or other arguments or start URLs, are refused and change nothing", async () => {
    const job = await halfDoneJob();
    class Library extends Shop {}
    await assertRefused(new Library({ size: "1" }), job, /another job: .* Shop, not Library/);
    await assertRefused(new Shop({ size: "2" }), job, /other arguments/);
    const moved = Object.assign(new Shop({ size: "1" }), { startUrls: "http://shop.test/a" });
    await assertRefused(moved, job, /other start URLs/);
    assert.equal((await runJob(new Shop({ size: "1" }), job)).items.length, 2);
  });

  test("so are rules in another order", async () => {
    const follow = new Rule();
    const scrape = new Rule(new LinkExtractor(), { callback: () => ({}) });
    const ruled = (rules) => Object.assign(new CrawlSpider(), { rules });
    const job = await halfDoneJob(ruled([follow, scrape]));
    await assertRefused(ruled([scrape, follow]), job, /other rules/);
  });

  test("so are an unknown format, a damaged job, a folder of other things and a file", async () => {
    const job = await halfDoneJob();
    fs.writeFileSync(join(job, LABEL), '{ "format": 2 }');
    await assertRefused(new Shop(), job, /has format 2, and this version reads only format 1/);
    fs.writeFileSync(join(job, LABEL), "{ ");
    await assertRefused(new Shop(), job, /is damaged: .* is not JSON/);

    const emptied = await halfDoneJob(new Shop());
    fs.rmSync(join(emptied, "crazy-scrapy-job.level"), { recursive: true });
    await assertRefused(new Shop(), emptied, /is damaged: .* is missing/);

    const other = newJob();
    fs.renameSync(makeFolder({ "notes.txt": "mine" }), other);
    await assertRefused(new Shop(), other, /holds other files, and no job/);
    await assertRefused(new Shop(), join(other, "notes.txt"), /is a file/);
  });

  test("a job that has lost its label is not taken for a new one", async () => {
    const job = await halfDoneJob();
    fs.rmSync(join(job, LABEL));
    assert.match((await runJob(new Shop(), job)).error.message, /is damaged: .* is missing/);
  });

  test("a folder in use is refused, and its crawl goes on", async () => {
    const job = newJob();
    let second;
    const spider = new Shop();
    spider.opened = async () => {
      second = await runJob(new Shop(), job);
    };
    assert.equal((await runJob(spider, job)).items.length, 2);
    assert.match(second.error.message, /is in use by another crawl/);
  });

  test("only its owner can read it, and it holds no argument in the clear", async () => {
    const [made, given] = [join(newJob(), "below"), newJob()];
    fs.mkdirSync(given, { mode: 0o777 });
    for (const job of [made, given]) {
      await runJob(new Shop({ password: "secret" }), job);
      assert.doesNotMatch(fs.readFileSync(join(job, LABEL), "utf8"), /secret/);
      // Windows has no such modes.
      if (process.platform !== "win32") assert.equal(fs.statSync(job).mode & 0o777, 0o700);
    }
  });

  test("a folder of format 1 opens, and its crawl goes on", async () => {
    const job = newJob();
    fs.cpSync(join(import.meta.dirname, "format-1"), job, { recursive: true });
    const { items, sent, error } = await runJob(new FormatOne(), job, formatOneSite, {
      concurrency: 1,
    });
    assert.equal(error, undefined);
    assert.deepEqual(items, [
      { id: "start", when: new Date(5), size: 2n },
      { id: "/book/1", cookie: "sid=1" },
      { id: "/book/2", cookie: "sid=1" },
      { id: "/book/4", cookie: "sid=1" },
      { id: "order", body: Uint8Array.of(0, 255), key: "k", tags: new Set(["a"]) },
    ]);
    const paths = sent.map((url) => new URL(url).pathname);
    assert.deepEqual(paths, ["/book/2", "/book/3", "/book/4", "/order"]);
  });
});
