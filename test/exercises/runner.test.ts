// The learner's commands.
import assert from "node:assert/strict";
import { on } from "node:events";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { applyEdits } from "../../lessons/support/edits.ts";
import { waitFor } from "../support/deadline.ts";
import { suite } from "../support/suite.ts";
import { createToyClone } from "./toy.ts";

const clone = createToyClone(["01", "05", "06", "18", "19"]);
const WORK = "lessons/work/05.ts";
const solution = clone.read("lessons/support/toy.ts");
const lastOut = applyEdits(solution, ["shift()", "pop()"]);
const onlyLooks = applyEdits(solution, [".shift()", "[0]"]);
const losesZero = applyEdits(solution, ["shift()", "shift() || undefined"]);
/** Root may write anywhere, so under root the read-only folder is tried as this user. */
const NOBODY = 65_534;

function checkWith(source) {
  clone.write(WORK, source);
  return clone.exercise("5");
}

async function whileWatching(use) {
  const watcher = clone.startExercise("watch", "5");
  const chunks = on(watcher.stdout, "data");
  async function readUntil(pattern) {
    let output = "";
    while (!pattern.test(output)) {
      output += (await waitFor(`${pattern} in:\n${output}`, chunks.next())).value;
    }
  }
  try {
    await use(readUntil);
  } finally {
    watcher.kill();
  }
}

suite("The exercise runner", (test) => {
  function testAfresh(words, body) {
    function run() {
      clone.remove("lessons/work");
      return body();
    }
    test(words, run, { deadline: 60_000 });
  }

  testAfresh("lays out the first unsolved exercise, and calls it not started", async () => {
    const { code, output } = await clone.exercise();
    assert.equal(code, 1);
    assert.match(output, /Exercise 01[^]*Not started[^]*0 of 19 solved[^]*edit lessons\/work\/01/);
    assert.equal(JSON.parse(clone.read("lessons/work/.notes/01.json")).version, 2);
    const touched = await checkWith(`${clone.read("lessons/work/01.ts")}// Touched.\n`);
    assert.match(touched.output, /needs `enqueue`, which you have yet to write.\n.*05\.ts:\d+/);
  });

  testAfresh("shows the stage, the rule, both values, the cause and the progress", async () => {
    const { code, output } = await checkWith(lastOut);
    assert.equal(code, 1);
    assert.match(output, /Stage 2, "Order": rule 3 is broken.\n +The oldest goes first/);
    assert.match(output, /Expected +Actual\n +1 +a +b +←[^]*Likely cause +The wrong end/);
    assert.match(output, /Passing: 1 of 2 rules, 1 of 2 stages/);
    assert.match((await clone.exercise("list")).output, /✗ 05 Toy +failing\n○ 06 Toy +not started/);
    assert.equal(clone.read(WORK), lastOut);
  });

  testAfresh("prefers an assertion's cause to its rule's", async () => {
    const { output } = await checkWith(onlyLooks);
    assert.match(output, /Expected +1\n +Actual +2\n +Likely cause +It was only looked at/);
  });

  testAfresh("says how many rules were not tried", async () => {
    const { output } = await checkWith(applyEdits(solution, ["this.#waiting.push(request);", ""]));
    assert.match(output, /0 of 2 rules.*\nChecking stopped at rule 1, with 1 rule after it not/);
    assert.doesNotMatch((await checkWith(lastOut)).output, /not tried/);
  });

  testAfresh("points at the broken rule's test when the stack does not", async () => {
    const thrower = applyEdits(solution, ["this.#waiting.push(request);", "throw early;"]);
    const { output } = await checkWith(`const early = new Error("Oh dear");\n${thrower}`);
    assert.match(output, /Oh dear[^]*The test +test\/05\.test\.ts:7\n/);
  });

  testAfresh("blames a type error before the rule's own cause", async () => {
    const { output } = await checkWith(`const title: string = 7;\n${lastOut}`);
    assert.match(output, /1 type error[^]*Likely cause +A type error above[^]*The\s+wrong\s+end/);
  });

  testAfresh("keeps only the two ends of a long type error", async () => {
    const nested = (type) => `{ shelf: { book: { price: { pence: ${type} } } } }[][]`;
    const code = `export const copy = (shop: ${nested("string")}): ${nested("number")} => shop;`;
    const { output } = await checkWith(`${code}\n${solution}`);
    assert.equal(output.match(/assignable/g).length, 2, output);
    assert.match(output, /Type 'string' is not assignable to type 'number'/);
  });

  testAfresh("ends a solved exercise with our version, and a command that runs yours", async () => {
    const { output } = await checkWith(solution);
    assert.match(output, /"Our version" in lessons\/05\.md.\n`npm run mine 05` runs/);
    clone.write("lessons/work/18.ts", solution);
    const spider = (await clone.exercise("18")).output;
    assert.match(spider, /`npm run crawl -- lessons\/work\/18\.ts` runs your spider/);
    assert.doesNotMatch(spider, /mine 18/);
  });

  testAfresh("reports a harder rule, and lets the learner move on", async () => {
    const { code, output } = await checkWith(losesZero);
    assert.equal(code, 0);
    assert.match(output, /rule 2 is a harder one[^]*Solved[^]*optional: 0 of 1[^]*lessons\/06\.md/);
    assert.match((await clone.exercise("hint", "5")).output, /rule 2[^]*Compare\./);
  });

  testAfresh("does not call a file with type errors solved, and shows only its own", async () => {
    clone.write("lessons/work/helper.ts", "export const count: number = 'many';");
    const { code, output } = await checkWith(
      `import "./helper.ts";\nconst title: string = 7;\n${solution}`,
    );
    assert.equal(code, 1);
    assert.match(output, /1 type error[^]*'number' is not assignable[^]*05\.ts:2\n +const title/);
    assert.doesNotMatch(output, /Solved/);
  });

  testAfresh("gives the failing rule's hint, and then one more general one each time", async () => {
    const hint = async () => (await clone.exercise("hint", "5")).output;
    assert.match(
      await hint(),
      /rule 1: It counts.\nAsk for the length.\n\nRun the same command again/,
    );
    assert.match(
      await hint(),
      /Ask for the length[^]*hint 1 of 2:\nThink of a line.\n\n.*for the next hint/,
    );
    clone.write(WORK, lastOut);
    assert.match(await hint(), /rule 3[^]*Take from the front.\n\n.*about the whole exercise/);
    assert.match(await hint(), /hint 2 of 2[^]*For the finished file/);
  });

  testAfresh("keeps the old work on a reset, beside any that it has kept before", async () => {
    clone.write("lessons/work/05.old-1.ts", "first try");
    clone.write(WORK, "second try");
    await clone.exercise("reset", "5");
    assert.equal(clone.read("lessons/work/05.old-1.ts"), "first try");
    assert.equal(clone.read("lessons/work/05.old-2.ts"), "second try");
    assert.match(clone.read(WORK), /TODO: write enqueue/);
  });

  testAfresh("refuses what is no exercise", async () => {
    const { code, output } = await clone.exercise("20");
    assert.equal(output, '"20" is not an exercise. They are numbered from 1 to 19.\n');
    assert.equal(code, 2);
  });

  testAfresh("checks a blank file from outside, as a program", async () => {
    clone.write("lessons/support/exercises/19/starter.ts", "");
    clone.copyIn("test/exercises/fixtures/toy/program-rules.ts", "test/19.test.ts");
    assert.match((await clone.exercise("19")).output, /Not started/);
    clone.write("lessons/work/19.ts", '\nthrow new Error("Oh dear");');
    assert.match(
      (await clone.exercise("19")).output,
      /Oh dear[^]*Your code +lessons\/work\/19.ts:2/,
    );
    clone.write("lessons/work/19.ts", "console.log(`Hello, ${process.argv[2]}`);");
    assert.match((await clone.exercise("19")).output, /Solved/);
  });

  testAfresh("says in a sentence that the folder is read-only", async () => {
    clone.write(WORK, solution);
    const uid = process.getuid() === 0 ? NOBODY : undefined;
    chmodSync(clone.root, 0o755);
    chmodSync(join(clone.root, "lessons/work"), 0o555);
    try {
      const reset = await clone.exerciseAs(uid, "reset", "5");
      const sentence = "Cannot write lessons/work/05.old-1.ts: it or its folder is read-only.\n";
      assert.deepEqual([reset.code, reset.output], [2, sentence]);
      const { output } = await clone.exerciseAs(uid, "5");
      assert.match(output, /Solved[^]*read-only. Your progress will not be remembered.\n+$/);
    } finally {
      chmodSync(join(clone.root, "lessons/work"), 0o755);
    }
  });

  testAfresh("in watch mode, outlives a lost file or folder, and moves on after a pass", () =>
    whileWatching(async (readUntil) => {
      await readUntil(/Watching/);
      clone.rename(WORK, "lessons/work/elsewhere.ts");
      await readUntil(/05\.ts is gone/);
      clone.write(WORK, lastOut);
      await readUntil(/Exercise 05/);
      clone.remove("lessons/work");
      await readUntil(/05\.ts is gone/);
      clone.write(WORK, solution);
      await readUntil(/Solved[^]*Exercise 06[^]*Watching/);
    }),
  );

  testAfresh("tells a file that failed from one that has changed since its check", async () => {
    clone.write("lessons/05.ts", "");
    const mine = async () => (await clone.mine(["5"])).output;
    clone.write(WORK, lastOut);
    assert.match(await mine(), /05\.ts has not been checked yet/);
    assert.doesNotMatch((await clone.exercise("5")).output, /\? means/);
    assert.match(await mine(), /05\.ts did not pass its last check/);
    clone.write(WORK, solution);
    assert.match(await mine(), /05\.ts or its exercise has changed since the last check/);
    assert.match((await clone.exercise("1")).output, /solved \(\? means changed, and not checked/);
  });

  testAfresh("`mine` runs a lesson on the started files, and stops it if it hangs", async () => {
    clone.write(WORK, `console.log("my own queue");\n${solution}`);
    const lesson = 'import "./support/toy.ts";\nconsole.log(process.argv.slice(2).join());';
    clone.write("lessons/05.ts", lesson);
    const { code, output } = await clone.mine(["5", "--replay", "crawl.html"]);
    assert.equal(code, 0);
    assert.match(
      output,
      /Yours: +05 Toy\nOurs: +the other \d+\n[^]*my own queue\n--replay,crawl\.html/,
    );

    clone.write("lessons/18.ts", "setInterval(() => {}, 1000);");
    const hang = await clone.mine([], { MINE_TIMEOUT: "300" });
    assert.equal(hang.code, 1);
    assert.match(hang.output, /Still running[^]*had not ended after 0\.3 s/);
  });
});
