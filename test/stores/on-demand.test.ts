import assert from "node:assert/strict";
import { build } from "esbuild";
import { suite } from "../support/suite.ts";

/** The files that importing the package loads at once, by their paths from the root. */
async function filesLoadedAtOnce() {
  const { metafile } = await build({
    entryPoints: ["src/index.ts"],
    bundle: true,
    format: "esm",
    packages: "external",
    metafile: true,
    write: false,
  });
  const files = new Set(["src/index.ts"]);
  for (const file of files) {
    for (const { path, kind, external } of metafile.inputs[file].imports) {
      if (kind === "import-statement" && !external) files.add(path);
    }
  }
  return [...files];
}

suite("The stores", (test) => {
  test("none is loaded with the package, but for the checks of their settings", async () => {
    const files = await filesLoadedAtOnce();
    assert.ok(files.includes("src/engine/engine.ts"));
    const ofStores = files.filter((file) => /^src\/stores\/(cache|job|redis)\//.test(file));
    assert.deepEqual(ofStores.sort(), [
      "src/stores/cache/folder.ts",
      "src/stores/redis/address.ts",
    ]);
  });
});
