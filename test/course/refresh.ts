// `npm run refresh [NN… | path…]`: makes every generated block of those docs afresh, or of all.
import { readFileSync, writeFileSync } from "node:fs";
import { refreshed } from "./blocks.ts";
import { chooseDocs } from "./docs.ts";
import { sayIfSkipped } from "./needs.ts";
import { withoutTimings } from "./outputs.ts";
import { renewPicture } from "./picture.ts";

async function refresh(doc) {
  sayIfSkipped(doc);
  const before = readFileSync(doc, "utf8");
  const after = await refreshed(doc);
  await renewPicture(before, after);
  if (withoutTimings(after) === withoutTimings(before)) return;
  if (readFileSync(doc, "utf8") !== before) throw new Error(`${doc} was saved during its refresh`);
  writeFileSync(doc, after);
  console.log(`Refreshed ${doc}`);
}

for (const doc of chooseDocs(process.argv.slice(2))) {
  try {
    await refresh(doc);
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}
