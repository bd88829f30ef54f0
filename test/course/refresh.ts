// `npm run refresh`: rewrites every listing from its source file, and every output from a real run.
import { readFileSync, writeFileSync } from "node:fs";
import { DOCS, refreshed } from "./blocks.ts";
import { withoutTimings } from "./outputs.ts";

for (const doc of DOCS) {
  const text = await refreshed(doc);
  if (withoutTimings(text) === withoutTimings(readFileSync(doc, "utf8"))) continue;
  writeFileSync(doc, text);
  console.log(`Refreshed ${doc}`);
}
