// Making every block afresh runs many programs, so several test files share the docs between them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { suite } from "../support/suite.ts";
import { refreshed } from "./blocks.ts";
import { CHOSEN } from "./docs.ts";
import { sayIfSkipped } from "./needs.ts";
import { withoutTimings } from "./outputs.ts";

const SHARES = 3;

async function assertFresh(doc) {
  sayIfSkipped(doc);
  const expected = withoutTimings(await refreshed(doc));
  const actual = withoutTimings(readFileSync(doc, "utf8"));
  assert.equal(actual, expected);
}

/** `share` counts from 1. A share that a narrowed run leaves empty checks the first doc again. */
export function checkFreshness(share) {
  const own = CHOSEN.filter((_doc, index) => index % SHARES === share - 1);
  suite("Generated blocks", (test) => {
    for (const doc of own.length > 0 ? own : CHOSEN.slice(0, 1)) {
      const words = `${doc} is fresh (npm run refresh ${doc} renews it)`;
      test(words, () => assertFresh(doc), { deadline: 100_000 });
    }
  });
}
