import assert from "node:assert/strict";
import { StoredSet } from "#stores/job/stored-set";
import { suite } from "../../support/suite.ts";

/** A set on a journal that counts how often it is read. */
function countedSet() {
  const values = new Map();
  const journal = {
    reads: 0,
    get(key) {
      journal.reads += 1;
      return values.get(key);
    },
    put: (key, value) => values.set(key, value),
    delete: (key) => values.delete(key),
  };
  return { journal, set: new StoredSet(journal, "seen") };
}

suite("A job's stored set", (test) => {
  test("a member that is asked about often is read once", () => {
    const { journal, set } = countedSet();
    set.add("menu");
    for (let page = 0; page < 100; page += 1) assert.equal(set.has("menu"), true);
    assert.equal(journal.reads, 1);
  });

  test("its answer follows each addition and deletion", () => {
    const { set } = countedSet();
    for (let round = 0; round < 2; round += 1) {
      assert.equal(set.has("café"), false);
      set.add("café");
      assert.equal(set.has("café"), true);
      set.delete("café");
    }
  });

  test("it keeps only so much in memory, and still finds the rest", () => {
    const { journal, set } = countedSet();
    const members = Array.from({ length: 500 }, (_, number) => String(number).padEnd(8000, "x"));
    for (const member of members) set.add(member);
    assert.ok(members.every((member) => set.has(member)));
    journal.reads = 0;
    assert.ok(members.every((member) => set.has(member)));
    assert.ok(journal.reads >= 375, `${journal.reads} reads`);
  });
});
