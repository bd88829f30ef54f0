import assert from "node:assert/strict";
import { replyToLogLevel, replyToSetting } from "#cli/scrapy-words";
import { suite } from "../support/suite.ts";
import { makeFolder, runCommand, spiderSource } from "./support.ts";

const run = (source, ...words) => runCommand(makeFolder({ "a.mjs": source }), "a.mjs", ...words);

suite("The command, and a newcomer's mistakes", (declare) => {
  const test = (rule, body) => declare(rule, body, { deadline: 40_000 });

  test("Scrapy's commands and options get our form", async () => {
    const replies = {
      "runspider books.ts": /Scrapy's command.*: crazy-scrapy books.ts/,
      "crawl books": /Scrapy's command.*: crazy-scrapy spider.ts/,
      "books.ts -s DEPTH_LIMIT=2": /Write --depth-limit 2/,
      "books.ts -L INFO": /Write --log-level info/,
    };
    for (const [line, reply] of Object.entries(replies)) {
      const { code, stderr } = await runCommand(makeFolder(), ...line.split(" "));
      assert.equal(code, 1, line);
      assert.match(stderr, reply);
    }
  });

  test("a setting's value is put in our terms", () => {
    const replies = {
      "DOWNLOAD_DELAY=0.5": /--delay 500, which is in ms/,
      "DOWNLOAD_TIMEOUT=9": /--timeout 9000, which is in ms/,
      "delay=50": /--delay 50$/,
      "ROBOTSTXT_OBEY=False": /--no-obey-robots$/,
      "LOG_LEVEL=WARNING": /--log-level warn$/,
      "USER_AGENT=a b=c": /--user-agent "a b=c"$/,
      "ITEM_PIPELINES={}": /Put pipelines in the spider's settings/,
      "COLOUR=red": /an option of its own/,
    };
    const withOption = ["delay", "timeout", "obeyRobots", "logLevel", "userAgent"];
    for (const [text, reply] of Object.entries(replies)) {
      assert.match(replyToSetting(text, withOption), reply);
    }
    assert.match(replyToLogLevel("CRITICAL"), /--log-level error$/);
  });

  const folder = makeFolder({
    "item.ts": spiderSource("parse() { yield { a: 1 }; }"),
    "all.mjs": spiderSource("parse(page) { yield* page.followAll('a'); }"),
    "old.cjs": "module.exports = class { parse(page) { yield page.follow('/'); } };",
    "importer.mjs": 'import "./helper.mjs";',
    "helper.mjs": "\nexport const café = { a: 1 b: 2 };",
  });
  const SYNTAX_ERRORS = {
    "item.ts": /^error: Syntax error at item.ts:5:19: .*Add a star.*\n$/,
    "all.mjs": /^error: Syntax error at all.mjs:5:17: .*Add a star.*\n$/,
    "old.cjs": /^error: Syntax error at old.cjs:1:40: .*Add a star.*\n$/,
    "importer.mjs": /^error: Syntax error at helper.mjs:2:28: Expected "}" but found "b"\n$/,
  };
  for (const [name, message] of Object.entries(SYNTAX_ERRORS)) {
    test(`a syntax error met by ${name} is one line, with its place`, async () => {
      const { code, stderr } = await runCommand(folder, name);
      assert.equal(code, 1);
      assert.match(stderr, message);
    });
  }

  test("a SyntaxError that the spider's code throws keeps its stack", async () => {
    const { stderr } = await run(spiderSource('data = JSON.parse("{");'));
    assert.match(stderr, /failed to load\n {2}SyntaxError[^]*a.mjs:5/);
  });

  test("an -a that is never read gets a warning, unless the constructor read it", async () => {
    const members = "constructor(args) { super(args); this.n = args.n; } parse() { return {}; }";
    const { code, stderr } = await run(spiderSource(members), "-a", "n=1", "-a", "series=1");
    assert.deepEqual(
      [code, stderr.match(/never read \S+/g)],
      [0, ["never read this.args.series."]],
    );
  });

  test("a forgotten get() is one sentence and the spider's line, and writes no item", async () => {
    for (const value of ['page.css("h1::text")', 'page.css(":root").css("body")[0]']) {
      const source = spiderSource(`*parse(page) {\nconst title = ${value};\nyield { title }; }`);
      const line = source.split("\n").findIndex((text) => text.includes(value)) + 1;
      const { code, stdout, stderr } = await run(source);
      assert.deepEqual([code, stdout], [1, ""]);
      assert.equal(stderr.match(/The field "title" holds a Selector/g).length, 1);
      assert.equal(stderr.match(/^\s+at /gm).length, 1, stderr);
      assert.match(stderr, new RegExp(`on it.\n  at .*a.mjs:${line}:`));
    }
  });

  test("after many queries, the second forgotten get() has its line", async () => {
    const members = `*parse(page) {
      for (let count = 0; count < 2000; count += 1) page.css("p");
      for (const name of ["first", "second"]) yield { [name]: page.css("h1") };
    }`;
    const { stderr } = await run(spiderSource(members));
    assert.match(stderr, /"first" holds .*\n.*"second" holds .*\n  at .*a.mjs:/);
  });
});
