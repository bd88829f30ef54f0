// A learner may skip every harder rule. Each lesson must still print what its text shows: on their
// files, or with a word from `npm run mine` on why one of ours stands in.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { loadTask, NUMBERS, read, solutionOf } from "../../lessons/support/runner/course.ts";
import { swapsOf } from "../../lessons/support/runner/course.ts";
import { BLOCK } from "../course/blocks.ts";
import { missingProgramOf } from "../course/needs.ts";
import { withoutTimings } from "../course/outputs.ts";
import { suite } from "../support/suite.ts";
import { createClone } from "./clone.ts";
import { plainAnswerOf } from "./plain.ts";

const SLOW = { deadline: 100_000 };
const MINE_TIMEOUT = "90000";
const ADVICE = "It failed or hung. If it needs a harder rule, name that in its `reliesOn`.";
/** Exercise 19 is left out: its lesson runs on that one file, and no other lesson imports it. */
const tasks = await Promise.all(NUMBERS.filter((number) => number !== "19").map(loadTask));
const clone = createClone(NUMBERS);
for (const task of tasks) clone.write(task.workFile, plainAnswerOf(task));

const urlOf = (path) => pathToFileURL(join(clone.root, path)).href;

/** What `mine` does when no file of ours stands in, in half the time. */
function runOnPlainAnswers(number) {
  const swaps = tasks.flatMap(swapsOf).map((pair) => pair.map(urlOf));
  const preloads = ["compile.mjs", "before-lesson.ts"].map(
    (name) => `lessons/support/runner/child/${name}`,
  );
  const words = [...preloads.map((path) => `--import=${urlOf(path)}`), `lessons/${number}.ts`];
  return clone.node(words, { env: { EXERCISE_SWAPS: JSON.stringify(swaps), MINE_TIMEOUT } });
}

const runMine = (number) => clone.mine([number], { MINE_TIMEOUT });

/**
 * Right answers may differ in which of two things that are due together goes first. That moves
 * lines about, redraws a timeline, and lets a few more pages in before a crawl is paused.
 */
function linesThatCount(text) {
  return withoutTimings(text)
    .replace(/Downloaded: 1\d\. Unread: \d\d?\./g, "Downloaded: under 20.")
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => !/^(```|slot \d|queue |0 ms +\d+ ms$|$)/.test(line));
}

/** The lines of its own program's output that the lesson quotes. */
function linesShownIn(number) {
  return Array.from(read(`lessons/${number}.md`).matchAll(BLOCK))
    .filter(([, kind, given]) => kind === "output" && given.startsWith(number))
    .flatMap(([, , , body]) => linesThatCount(body));
}

function assertPrintsAsShown(number, { code, stdout, output }) {
  const errors = output.slice(stdout.length).replace(/^.* has not been checked yet: .*\n/gm, "");
  assert.ok(code === 0 && errors === "", `${ADVICE}\n${output.slice(0, 3000)}`);
  const printed = linesThatCount(stdout);
  const missing = linesShownIn(number).filter((line) => !printed.includes(line));
  assert.ok(missing.length === 0, `It lacks:\n${missing.join("\n")}\n\nIt is:\n${stdout}`);
}

/** The numbers of the exercises for which `mine` says that it uses our file. */
function stoodInFor({ stdout }) {
  const notices = stdout.replace(/\s+/g, " ").matchAll(/ours stands in for lessons\/work\/(\d\d)/g);
  return Array.from(notices, ([, exercise]) => exercise);
}

suite("Answers that pass only the needed rules", (test) => {
  for (const { number, reliesOn = [] } of tasks) {
    if (missingProgramOf(`lessons/${number}.md`)) continue;
    async function runsLesson() {
      const run = await (reliesOn.length > 0 ? runMine(number) : runOnPlainAnswers(number));
      assertPrintsAsShown(number, run);
      const expected = reliesOn.map(({ exercise }) => exercise);
      assert.deepEqual(stoodInFor(run), expected);
    }
    test(`are enough for lesson ${number}`, runsLesson, SLOW);
  }

  async function usesHardened() {
    const engine = await loadTask("10");
    clone.write(engine.workFile, solutionOf(engine));
    const run = await runMine("13");
    assertPrintsAsShown("13", run);
    assert.deepEqual(stoodInFor(run), []);
    assert.match(run.stdout, /^Yours: .* 10 Engine/m);
  }
  test("a file that goes on to pass the harder rules is used again", usesHardened, SLOW);
});
