// An exercise whose one work file replaces two finished files.
import assert from "node:assert/strict";
import { applyEdits } from "../../lessons/support/edits.ts";
import { joinFiles } from "../../lessons/support/runner/join.ts";
import { suite } from "../support/suite.ts";
import { createToyClone } from "./toy.ts";

const ONE = `// About one.
import type { Request } from "#http";

export const one = (_request?: Request): number => 1;
`;
const TWO = `import { Request, type HttpResponse } from "#http";
import { one } from "#toy/one";

export const two = (_page?: HttpResponse): number => one(new Request("http://a.test/")) * 2;
`;
const JOINED = `import { Request, type HttpResponse } from "#http";

// About one.

export const one = (_request?: Request): number => 1;

export const two = (_page?: HttpResponse): number => one(new Request("http://a.test/")) * 2;
`;
const IMPORTS = 'import { one } from "#toy/one";\nimport { two } from "#toy/two";\n';
const RULES = `${IMPORTS}import assert from "node:assert/strict";
import { rules } from "./support/rules.ts";
rules("Toy", (stage, rule) => {
  stage("Both");
  rule("It gives one.", { cause: "No.", hint: "1" }, () => assert.equal(one(), 1));
  rule("It gives two.", { cause: "No.", hint: "2" }, () => assert.equal(two(), 2));
});
`;
const WORK = "lessons/work/05.ts";
const EXERCISE = "lessons/support/exercises/05/exercise.ts";

const clone = createToyClone(["05"]);
const files = ['"lessons/support/toy.ts"', '["src/toy/one.ts", "src/toy/two.ts"]'];
clone.write(EXERCISE, applyEdits(clone.read(EXERCISE), files));
clone.write("src/toy/one.ts", ONE);
clone.write("src/toy/two.ts", TWO);
clone.write("test/05.test.ts", RULES);
clone.write("lessons/05.ts", `${IMPORTS}console.log("Got", one(), two());`);

async function checkWith(source) {
  clone.write(WORK, source);
  return (await clone.exercise("5")).output;
}

suite("An exercise with several finished files", (test) => {
  const slow = { deadline: 60_000 };

  async function printsOneSolution() {
    const { stdout } = await clone.exercise("solution", "5");
    assert.equal(stdout, JOINED);
    assert.match(await checkWith(stdout), /Solved/);
  }
  test("`solution` prints them as one file, which solves it", printsOneSolution, slow);

  async function checksBoth() {
    assert.match(await checkWith(applyEdits(JOINED, ["=> 1", "=> 5"])), /rule 1 is broken/);
    assert.match(await checkWith(applyEdits(JOINED, ["* 2", "* 3"])), /rule 2 is broken/);
  }
  test("the rules get the learner's file in place of each", checksBoth, slow);

  async function runsBoth() {
    clone.write(WORK, applyEdits(applyEdits(JOINED, ["=> 1", "=> 5"]), ["* 2", "* 3"]));
    assert.match((await clone.mine(["5"])).output, /Got 5 15/);
  }
  test("so does the lesson, under `mine`", runsBoth, slow);

  test("a file on its own is left as it is", () => {
    assert.equal(
      joinFiles(["src/toy/two.ts"], () => TWO),
      TWO,
    );
  });

  test("a default import is kept, once", () => {
    const read = () => 'import fetch from "node-fetch";';
    assert.equal(joinFiles(["src/a.ts", "src/b.ts"], read), `${read()}\n`);
  });

  test("an import that cannot be merged is refused by name", () => {
    const read = () => 'import * as fetch from "node-fetch";';
    assert.throws(() => joinFiles(["src/a.ts", "src/b.ts"], read), /src\/a\.ts .* fetch is not/);
  });
});
