// Copies each recipe out of the checkout, and runs it with the command that its page gives.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import sqlite from "node-sqlite3-wasm";
import { serveSite } from "../../lessons/support/practice.ts";
import { BOOKS } from "../../lessons/support/site/books.ts";
import { coverOf } from "../../lessons/support/site/covers.ts";
import { makeFolder, runCommand, startCommand } from "../command/support.ts";
import { importsOf } from "../support/program.ts";
import { withServer } from "../support/server.ts";
import { suite } from "../support/suite.ts";

const RECIPES = "lessons/support/recipes";
const USUAL_ORIGIN = "http://127.0.0.1:8000";
const PAGE = readFileSync("lessons/appendix/recipes.md", "utf8");
const SLOW = { deadline: 30_000 };
const site = await serveSite();

/** A folder with the recipe in it. Only the port is changed, since 8000 may be taken. */
function copyOut(name, origin = site) {
  const source = readFileSync(join(RECIPES, name), "utf8");
  const folder = makeFolder({ [name]: source.replaceAll(USUAL_ORIGIN, origin) });
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"), "junction");
  return folder;
}

async function itemsOf(name, folder = copyOut(name)) {
  const start = `npm run -s crawl -- ${RECIPES}/${name}`;
  const line = PAGE.split("\n").find((candidate) => candidate.startsWith(start));
  const options = line.slice(start.length).match(/\S+/g) ?? [];
  const { code, stdout, stderr } = await runCommand(folder, name, ...options);
  assert.equal(code, 0, stderr);
  assert.match(stderr, /\b0 errors/);
  return stdout.match(/.+/g).map((item) => JSON.parse(item));
}

const shelf = (name) => BOOKS.filter(({ category }) => category === name);
const pounds = (price) => `£${price.toFixed(2)}`;
const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();
const assertSameItems = (actual, expected) => assert.deepEqual(sorted(actual), sorted(expected));

const TESTS = {
  async "pagination.ts"(name) {
    const expected = shelf("science").map(({ title, price }) => ({ title, price: pounds(price) }));
    assert.deepEqual(await itemsOf(name), expected);
  },

  async "list-and-detail.ts"(name) {
    const toItem = ({ title, price, author }) => ({ title, price: pounds(price), author });
    assertSameItems(await itemsOf(name), shelf("science").map(toItem));
  },

  async "table.ts"(name) {
    const shop = { Address: "12 Wick Lane Ludlow", Open: "Tuesday to Saturday" };
    const postage = { Britain: "£2.80", Elsewhere: "£7.50" };
    assert.deepEqual(await itemsOf(name), [{ shop, postage }]);
  },

  async "login.ts"(name) {
    assert.deepEqual(await itemsOf(name), [
      { title: "Emma", state: "Delivered" },
      { title: "The Voyage of the Beagle", state: "Posted" },
    ]);
  },

  async "json-api.ts"(name) {
    const expected = BOOKS.map(({ title, price }) => ({ title, price }));
    assert.deepEqual(await itemsOf(name), expected);
  },

  async "sitemap.ts"(name) {
    const expected = BOOKS.map(({ slug, title }) => ({ url: `${site}/book/${slug}`, title }));
    assertSameItems(await itemsOf(name), expected);
  },

  async "database.ts"(name) {
    const folder = copyOut(name);
    await itemsOf(name, folder);
    await itemsOf(name, folder);
    const database = new sqlite.Database(join(folder, "books.db"), { fileMustExist: true });
    const rows = database.all("SELECT title, price FROM books");
    database.close();
    const expected = shelf("fiction").map(({ title, price }) => ({ title, price }));
    assertSameItems(rows, expected);
  },

  async "files.ts"(name) {
    const folder = copyOut(name);
    const items = await itemsOf(name, folder);
    assert.equal(readdirSync(join(folder, "covers")).length, BOOKS.length);
    for (const book of BOOKS) {
      const { path } = items.find(({ url }) => url === `${site}/covers/${book.slug}/front.svg`);
      assert.match(path, /\.svg$/);
      assert.deepEqual(readFileSync(join(folder, path)), coverOf(book));
    }
  },

  async "saved-page.ts"(name) {
    const folder = copyOut(name);
    const [, typed, url] = /^echo '(.*)' \| npm run -s crawl -- shell (.*)$/m.exec(PAGE);
    const shell = startCommand(folder, "shell", url.replace(USUAL_ORIGIN, site));
    shell.child.stdin.end(`${typed}\n`);
    assert.equal((await shell.ended).code, 0);

    assert.ok(PAGE.includes(`npx tsx ${RECIPES}/${name}\n`));
    const tsx = resolve("node_modules/tsx/dist/cli.mjs");
    const words = [tsx, "--tsconfig", resolve("tsconfig.json"), resolve(RECIPES, name)];
    const run = () => promisify(execFile)(process.execPath, words, { cwd: folder });
    assert.match((await run()).stdout, /pass 1\b/);
    writeFileSync(join(folder, "emma.html"), "<h1>Kim</h1><a class=category href=/>Home</a>");
    await assert.rejects(run, ({ stdout }) => /fail 1\b/.test(stdout));
  },
};

async function openLoginForm() {
  const reply = await fetch(`${site}/login`);
  const csrf = /name="csrf" value="(\w+)"/.exec(await reply.text())[1];
  return { csrf, cookie: reply.headers.get("set-cookie").split(";")[0] };
}

async function statusOfLogin({ csrf, cookie }) {
  const body = new URLSearchParams({ csrf, user: "ann", password: "lantern" });
  const options = { method: "POST", body, headers: { cookie }, redirect: "manual" };
  return (await fetch(`${site}/login`, options)).status;
}

async function savesOnlyInItsFolder() {
  const sources = ["/..%2Fout.png", "/a/%2E%2E%5Cout.png", "/a.png?b=/../../out", "/a%00.png"];
  function handle(request, response) {
    if (request.url !== "/covers") response.setHeader("content-type", "image/../../out");
    response.end(sources.map((source) => `<img class="cover" src="${source}">`).join(""));
  }
  await withServer(handle, async (origin) => {
    const folder = copyOut("files.ts", origin);
    const items = await itemsOf("files.ts", folder);
    for (const { path } of items) {
      assert.equal(dirname(path), "covers");
      assert.match(basename(path), /^[\da-f]{64}\.bin$/);
    }
    assert.equal(readdirSync(join(folder, "covers")).length, sources.length);
    assert.deepEqual(readdirSync(folder).sort(), ["covers", "files.ts", "node_modules"]);
  });
}

async function readsUntidySitemap() {
  function handle(request, response) {
    const origin = `http://${request.headers.host}`;
    const sitemap = `<urlset>
      <url><loc>\n  ${origin}/book/1?a=1&amp;b=2\n</loc></url>
      <url><loc><![CDATA[${origin}/book/2]]></loc></url>
      <url><loc>\n  <![CDATA[${origin}/book/3]]>\n</loc></url>
    </urlset>`;
    response.end(request.url === "/sitemap.xml" ? gzipSync(sitemap) : "<h1>A book</h1>");
  }
  await withServer(handle, async (origin) => {
    const items = await itemsOf("sitemap.ts", copyOut("sitemap.ts", origin));
    const paths = items.map(({ url }) => url.replace(origin, ""));
    assertSameItems(paths, ["/book/1?a=1&b=2", "/book/2", "/book/3"]);
  });
}

async function failsOnWrongPassword() {
  const words = ["login.ts", "-a", "user=ann", "-a", "password=candle"];
  const { code, stdout, stderr } = await runCommand(copyOut("login.ts"), ...words);
  assert.deepEqual([code, stdout], [1, ""]);
  assert.match(stderr, /The login failed\. Wrong name or password\./);
}

suite("Recipes", (test) => {
  for (const [name, check] of Object.entries(TESTS)) {
    test(`${name} does what its page says`, () => check(name), SLOW);
  }
  test("no URL or header leads a file out of its folder", savesOnlyInItsFolder, SLOW);
  test("a sitemap may be unlabelled, indented or in CDATA", readsUntidySitemap, SLOW);
  test("a wrong password fails the crawl, and says why", failsOnWrongPassword, SLOW);

  test("each is tested and shown, and imports only the package, Node and SQLite", () => {
    assert.deepEqual(readdirSync(RECIPES).sort(), Object.keys(TESTS).sort());
    for (const name of Object.keys(TESTS)) {
      assert.ok(PAGE.includes(`<!-- code ${RECIPES}/${name} all -->`), name);
      for (const imported of importsOf(join(RECIPES, name))) {
        assert.match(imported, /^(crazy-scrapy|node:.+|node-sqlite3-wasm)$/);
      }
    }
  });

  test("the practice site takes a token only with the cookie that it came with", async () => {
    const mine = await openLoginForm();
    const theirs = await openLoginForm();
    assert.equal(await statusOfLogin({ ...mine, csrf: "" }), 403);
    assert.equal(await statusOfLogin({ ...mine, cookie: "" }), 403);
    assert.equal(await statusOfLogin({ ...mine, csrf: theirs.csrf }), 403);
    assert.equal(await statusOfLogin(mine), 303);
  });

  test("its account page needs a login", async () => {
    const { cookie } = await openLoginForm();
    const reply = await fetch(`${site}/account`, { headers: { cookie } });
    assert.equal(reply.url, `${site}/login`);
  });
});
