// Part V is offered at the end of the course, and counts only for a learner who has begun it.
import assert from "node:assert/strict";
import { suite } from "../support/suite.ts";
import { createToyClone } from "./toy.ts";

const clone = createToyClone(["19", "21", "23"]);
const SLOW = { deadline: 60_000 };
const OFFER = /finished the course.*\nPart V is optional.*npm run exercise 21\n$/;

const outputOf = async (...words) => (await clone.exercise(...words)).output;

function solveOnly(...numbers) {
  clone.remove("lessons/work");
  const solution = clone.read("lessons/support/toy.ts");
  for (const number of numbers) clone.write(`lessons/work/${number}.ts`, solution);
}

async function endsAt19() {
  solveOnly("19");
  assert.match(await outputOf("watch", "19"), OFFER);
  assert.match(await outputOf(), OFFER);
  assert.match(await outputOf("list"), /optional:\n○ 21.*\n○ 23.*\n\n✓  1 of 19 solved\n$/);
  clone.write("lessons/19.ts", "");
  assert.match((await clone.mine(["19"])).output, /with 1 of the 1 parts/);
}

async function goesOn() {
  solveOnly("19", "21");
  assert.match(await outputOf("21"), /1 of Part V's 2 solved\nNext: read lessons\/23/);
  assert.match(await outputOf(), /^Exercise 23/);
  assert.match(await outputOf("22"), /from 1 to 19. Part V adds 21, 23.\n$/);
  solveOnly("19", "21", "23");
  assert.match(await outputOf(), /^Every exercise is solved/);
}

suite("Part V in the runner", (test) => {
  test("the course ends at 19, and Part V is only offered", endsAt19, SLOW);
  test("once Part V is begun, the runner goes on through it, over any gap", goesOn, SLOW);
});
