import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { loadTask, NUMBERS, solutionOf, starterOf } from "../../lessons/support/runner/course.ts";
import { suite } from "../support/suite.ts";
import { bodyLinesOf, codeLinesOf, linesFoundIn } from "./answer-lines.ts";
import { BLOCK } from "./blocks.ts";
import { aboveOurVersion, CHOSEN, DOCS, LESSONS, numberOf, OUR_VERSION } from "./docs.ts";

const SOURCE_MAP = "lessons/appendix/source.md";
const API_PAGE = "lessons/appendix/api.md";
/** What every lesson holds, in this order. */
const SKELETON = [
  /\*\*Predict/,
  /^<details>/m,
  /^<\/details>/m,
  /^## Exercise$/m,
  /^<!-- exercise /m,
  OUR_VERSION,
  /^## Try$/m,
  /^<!-- try /m,
  /^<!-- neighbours /m,
];

const read = (path) => readFileSync(path, "utf8");
const withoutCode = (text) => text.replace(/^```.*?^```$/gms, "");
const linksOf = (doc) =>
  [...withoutCode(read(doc)).matchAll(/\]\(([^)\s]+)\)/g)].map((match) => match[1]);
const toAnchor = (title) =>
  title
    .toLowerCase()
    .replace(/[^\p{L}\d _-]/gu, "")
    .replaceAll(" ", "-");
const anchorsOf = (doc) => [...read(doc).matchAll(/^#+ (.*)/gm)].map((match) => toAnchor(match[1]));

const targetOf = (doc, path) => (path ? posix.join(posix.dirname(doc), path) : doc);

function checkDoc(test, doc) {
  test(`${doc} has no pasted TypeScript`, () => {
    assert.doesNotMatch(read(doc).replace(BLOCK, ""), /```(ts|typescript|js|javascript)\b/);
  });

  test(`${doc} has no dead link`, () => {
    function isDead(link) {
      const [path, anchor] = link.split("#");
      const target = targetOf(doc, path);
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    }
    const localLinks = linksOf(doc).filter((link) => !/^https?:/.test(link));
    assert.deepEqual(localLinks.filter(isDead), []);
  });
}

function checkLesson(test, doc) {
  const text = read(doc);
  const loadAnswer = async () => solutionOf(await loadTask(numberOf(doc)));

  test(`${doc} has a folded prediction, its exercise, our version and a Try, in order`, () => {
    let rest = text;
    for (const part of SKELETON) {
      const index = rest.search(part);
      assert.ok(index !== -1, `${part} is missing, or comes too early`);
      rest = rest.slice(index);
    }
  });

  test(`${doc} has 600 to 1,500 words of prose`, () => {
    const words = withoutCode(text.replace(BLOCK, "")).match(/\S*\p{L}\S*/gu).length;
    assert.ok(words >= 600 && words <= 1500, `It has ${words}`);
  });

  test(`${doc} and its starter give away at most a tenth of the answer`, async () => {
    const lines = bodyLinesOf(await loadAnswer());
    const starter = starterOf(await loadTask(numberOf(doc)));
    const given = linesFoundIn(`${aboveOurVersion(text)}\n${starter}`, lines);
    const problem = `They hold ${given.length} of its ${lines.length} lines:\n${given.join("\n")}`;
    assert.ok(given.length <= lines.length / 10, problem);
  });

  test(`${doc} shows the whole answer under "Our version"`, async () => {
    const lines = codeLinesOf(await loadAnswer());
    const section = text.split(OUR_VERSION)[1]?.split(/^## Try$/m)[0] ?? "";
    const shown = linesFoundIn(section, lines);
    const missing = lines.filter((line) => !shown.includes(line));
    assert.ok(missing.length === 0, `It leaves out:\n${missing.join("\n")}`);
  });
}

suite("The course", (test) => {
  for (const doc of CHOSEN) {
    checkDoc(test, doc);
    if (LESSONS.includes(doc)) checkLesson(test, doc);
  }

  if (CHOSEN === DOCS) {
    test("each exercise has its lesson, and each lesson its row in the syllabus", () => {
      assert.deepEqual(LESSONS.map(numberOf), NUMBERS);
      const rows = read("lessons/README.md").match(/(?<=^\| \[)\d\d(?=\. )/gm);
      assert.deepEqual(rows, NUMBERS);
    });
  }

  if (CHOSEN === DOCS || CHOSEN.includes(SOURCE_MAP)) {
    test("every file of src outside cli is linked from a lesson or the map of the source", () => {
      const targetsOf = (doc) => linksOf(doc).map((link) => targetOf(doc, link.split("#")[0]));
      const linked = new Set([...LESSONS, SOURCE_MAP].flatMap(targetsOf));
      const unlinked = readdirSync("src", { recursive: true })
        .map((name) => `src/${name.replaceAll("\\", "/")}`)
        .filter((path) => /^src\/(?!cli\/).*\.ts$/.test(path) && !linked.has(path));
      assert.deepEqual(unlinked, []);
    });
  }

  if (CHOSEN.includes(API_PAGE)) {
    test("the API page names every export and every setting", async () => {
      const api = await import("crazy-scrapy");
      const { DEFAULT_SETTINGS } = await import("#crawler/settings");
      const names = [...Object.keys(api), ...Object.keys(DEFAULT_SETTINGS)];
      const page = read(API_PAGE);
      const unnamed = names.filter((name) => !new RegExp(`\`(new )?${name}\\b`).test(page));
      assert.deepEqual(unnamed, []);
    });
  }
});
