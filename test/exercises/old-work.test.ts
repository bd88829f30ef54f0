// The fixture is a lessons/work that release 0.1.0 made: 01, 08 and 10 are solved, 05 is failing,
// and 09 is an untouched starter. Here 08 still fits its exercise, and the others do not.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { suite } from "../support/suite.ts";
import { createClone } from "./clone.ts";
import { createToyClone } from "./toy.ts";

const FIXTURE = "test/exercises/fixtures/work-0.1.0";
const clone = createToyClone(["01", "05", "08", "09"], ["10"]);
const original = (number) => readFileSync(`${FIXTURE}/${number}.ts`, "utf8");

suite("Work from 0.1.0", (test) => {
  function testAfresh(words, body) {
    function run() {
      clone.remove("lessons/work");
      clone.copyIn(FIXTURE, "lessons/work");
      return body();
    }
    test(words, run, { deadline: 60_000 });
  }

  testAfresh("`list` and `mine` tell each kind apart, and touch no file", async () => {
    clone.write("lessons/10.ts", 'import "#engine/engine";\nconsole.log("It ran.");');
    const mine = await clone.mine(["10"]);
    assert.equal(mine.code, 0);
    assert.match(mine.output, /10\.ts no longer fits.*Ours is used[^]*Yours: +08 Toy\n[^]*It ran/);

    const { output } = await clone.exercise("list");
    assert.match(output, /! 05 Toy +changed since you began it/);
    assert.match(output, /✓ 08 Toy +solved\n○ 09 Toy +not started \(an old starter\)/);
    assert.match(output, /! 10 Engine +changed since you solved it/);
    for (const number of ["01", "05", "08", "09", "10"]) {
      assert.equal(clone.read(`lessons/work/${number}.ts`), original(number));
    }
  });

  testAfresh("an answer that no longer fits gets a few lines, and `reset` keeps it", async () => {
    for (const _time of ["first", "second"]) {
      const { code, output } = await clone.exercise("10");
      assert.equal(code, 1);
      assert.match(output, /changed since you solved it[^]*reset 10[^]*10\.old-1\.ts/);
      assert.ok(output.split("\n").length <= 10, output);
    }
    await clone.exercise("reset", "10");
    assert.equal(clone.read("lessons/work/10.old-1.ts"), original("10"));
    assert.match((await clone.exercise("10")).output, /Not started/);
  });

  testAfresh("an old answer that is being adapted gets the usual feedback", async () => {
    assert.match((await clone.exercise("5")).output, /changed since you began it/);
    clone.write("lessons/work/05.ts", `${original("05")}// Adapting.\n`);
    assert.match((await clone.exercise("5")).output, /from before[^]*must export `Scheduler`/);
  });

  testAfresh("an old starter is called one", async () => {
    assert.match((await clone.exercise("9")).output, /its old starter[^]*reset 09/);
  });

  testAfresh("an old answer is known without its notes", async () => {
    clone.remove("lessons/work/.notes");
    assert.match((await clone.exercise("10")).output, /This exercise has changed/);
  });

  async function tellsOfGrowth() {
    const real = createClone(["01", "08"]);
    real.copyIn(FIXTURE, "lessons/work");
    for (const number of ["01", "08"]) {
      const { output } = await real.exercise(number);
      assert.match(output, /changed since you solved it[^]*reset \d\d[^]*old-1\.ts/);
      assert.equal(real.read(`lessons/work/${number}.ts`), original(number));
    }
  }
  test("a real exercise that now asks for more has changed", tellsOfGrowth, { deadline: 60_000 });
});
