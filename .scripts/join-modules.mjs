// Node takes about 35 ms to find and link our hundred modules, so the build joins them into a few
// files. Libraries stay outside. esbuild could do this too, but it renames `Request` to `_Request`.
import { readdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { rollup } from "rollup";

/** These keep their paths, because they are found by a path. */
const ENTRIES = ["index", "cli/main", "cli/module-hooks"];

/** Replaces the JavaScript in dist, and leaves the types as they are. */
export async function joinModules() {
  const findBuilt = createRequire(resolve("dist/package.json")).resolve;
  const ourModulesOnly = {
    name: "our-modules-only",
    resolveId: (name) => (name.startsWith("#") ? findBuilt(name) : { id: name, external: true }),
  };
  const bundle = await rollup({
    input: Object.fromEntries(ENTRIES.map((name) => [name, `#${name}`])),
    plugins: [ourModulesOnly],
    treeshake: false,
  });

  for (const path of readdirSync("dist", { recursive: true })) {
    if (path.endsWith(".js")) rmSync(join("dist", path));
  }
  await bundle.write({
    dir: "dist",
    // As deep as a file in src, so that "../../package.json" still leads to the package's own.
    chunkFileNames: "shared/[hash].js",
    hashCharacters: "hex",
    minifyInternalExports: false,
  });
}
