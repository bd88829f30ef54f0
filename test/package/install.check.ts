// Installs the package outside the checkout, and uses it there with the `node` that is first on PATH.
import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { parse } from "csv-parse/sync";
import { serveSite } from "../../lessons/support/practice.ts";
import { makeFolder } from "../command/support.ts";
import { canRunRedis, withRedis } from "../stores/redis/server.ts";
import { suite } from "../support/suite.ts";

const checkout = join(import.meta.dirname, "../..");
const site = await serveSite();
const run = (cwd, line) => promisify(exec)(line, { cwd, timeout: 240_000 });
const crawl = (cwd, line) => run(cwd, `${join("node_modules", ".bin", "crazy-scrapy")} ${line}`);

const EXAMPLE = `import { Crawler, CrawlSpider, LinkExtractor, Rule, type HttpResponse } from "crazy-scrapy";

export default class Books extends CrawlSpider {
  startUrls = ["${site}/"];
  rules = [
    new Rule(new LinkExtractor({ allow: /\\/category\\// })),
    new Rule(new LinkExtractor({ allow: /\\/book\\// }), { callback: this.parseBook }),
  ];

  *parseBook(response: HttpResponse) {
    yield { url: response.url, title: response.css("h1::text").get() };
  }
}
`;
const READ_ITEMS =
  "for await (const book of new Crawler(new Books(), { concurrency: 16 }).items()) console.log(book);";
const UNTYPED = EXAMPLE.replace(/, type HttpResponse|: HttpResponse/g, "");
const REQUIRED = UNTYPED.replace(/import (.*) from (".*")/, "const $1 = require($2)").replace(
  "export default",
  "module.exports =",
);
const FILES = {
  "example.mts": EXAMPLE + READ_ITEMS,
  "example.mjs": UNTYPED + READ_ITEMS,
  "spider.ts": EXAMPLE,
  "spider.js": UNTYPED,
  "named.ts": `import Books from "./spider.ts";\nenum Size { Small = 3 }\nawait 0;
    export class Few extends Books { settings = { concurrency: Size.Small }; }`,
  "required.cjs": REQUIRED,
  "required.ts": `/*\nimport "nothing";\n*/\nenum Size { Small }\n${REQUIRED}`,
  "comment.js": UNTYPED.replace(/^(import|export)/gm, "/* A comment */ $1"),
};

/** A repository with the work tree's files, committed or not, so that the checkout itself is never built. */
async function copyCheckout() {
  const copy = makeFolder();
  const { stdout } = await run(checkout, "git ls-files -z --cached --others --exclude-standard");
  const names = stdout.split("\0").filter((name) => name && existsSync(join(checkout, name)));
  for (const name of names) cpSync(join(checkout, name), join(copy, name));
  await run(
    copy,
    "git init && git add . && git -c user.name=Check -c user.email=check@shop.test commit -m Copy",
  );
  return copy;
}

async function pack(copy) {
  await run(copy, "npm ci --ignore-scripts --include=dev --prefer-offline --no-audit && npm pack");
  return join(
    copy,
    readdirSync(copy).find((name) => name.endsWith(".tgz")),
  );
}

const copy = await copyCheckout();
const SOURCES = {
  "npm pack": () => pack(copy),
  "a git URL": () => `git+${pathToFileURL(copy).href}`,
};

suite(`The package on Node ${(await run(copy, "node --version")).stdout.trim()}`, (declare) => {
  const test = (rule, body) => declare(rule, body, { deadline: 300_000 });
  for (const [source, locate] of Object.entries(SOURCES)) {
    const folder = makeFolder();

    test(`installs from ${source}, with no lessons or tests`, async () => {
      await run(
        folder,
        `npm init -y && npm install --prefer-offline --no-audit "${await locate()}"`,
      );
      for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
      const shipped = readdirSync(join(folder, "node_modules/crazy-scrapy"));
      assert.deepEqual(
        shipped.filter((name) => !/^(dist|node_modules|package.json|LICENSE|.*\.md)$/.test(name)),
        [],
      );
      assert.match((await crawl(folder, "--version")).stdout, /^\d+\.\d+\.\d+\n$/);
      assert.match((await crawl(folder, "--help")).stdout, /--no-obey-robots[^]*Examples/);
    });

    test(`from ${source}, plain Node imports it and its types hold under strict`, async () => {
      assert.match((await run(folder, "node example.mjs")).stdout, /西游记/);
      const tsc = join(checkout, "node_modules/typescript/bin/tsc");
      await run(
        folder,
        `node "${tsc}" --strict --noEmit --module nodenext --target es2023 example.mts`,
      );
    });

    test(`from ${source}, the URL form writes a CSV and a replay`, async () => {
      await crawl(folder, `${site}/ -o pages.csv --replay crawl.html`);
      const rows = parse(readFileSync(join(folder, "pages.csv")), { bom: true, columns: true });
      assert.equal(rows.find(({ url }) => url.endsWith("/eothen")).status, "404");
      assert.match(readFileSync(join(folder, "crawl.html"), "utf8"), /eothen/);
    });

    test(`from ${source}, --redis asks for the packages that it needs`, async () => {
      assert.ok(!existsSync(join(folder, "node_modules/bullmq")));
      const failure = await crawl(
        folder,
        `${site}/ --redis ${site.replace("http", "redis")}`,
      ).catch(Object);
      assert.match(failure.stderr, /^error: .* npm install bullmq@6 ioredis@6\n$/);
    });

    if (source === "npm pack" && canRunRedis("the package with its two optional peers")) {
      test(`from ${source}, two workers share a crawl once those are installed`, async () => {
        await run(folder, "npm install --prefer-offline --no-audit bullmq@6 ioredis@6");
        await withRedis([], async ({ url }) => {
          await Promise.all(
            [1, 2].map(() => crawl(folder, `spider.js --redis ${url} -o all.json`)),
          );
        });
        assert.equal(JSON.parse(readFileSync(join(folder, "all.json"), "utf8")).length, 18);
      });
    }

    for (const type of source === "npm pack" ? ["commonjs", "module", undefined] : ["commonjs"]) {
      test(`from ${source}, each kind of spider runs in a folder whose type is ${type}`, async () => {
        writeFileSync(join(folder, "package.json"), JSON.stringify({ type }));
        for (const name of Object.keys(FILES).filter((name) => !name.startsWith("example"))) {
          const { stdout, stderr } = await crawl(folder, `${name} --log-level error`);
          assert.equal(stdout.trim().split("\n").length, 18, name);
          assert.match(stderr, /^Finished/, name);
        }
      });
    }
  }
});
