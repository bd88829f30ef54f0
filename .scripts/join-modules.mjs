// Node takes longer to find and link a module than to run it, and a crawl needs about two hundred.
// So the build joins ours, and those of a few libraries, into a few files. esbuild could do this
// too, but it renames `Request` to `_Request`.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import { rollup } from "rollup";

/** These keep their paths, because they are found by a path. */
const ENTRIES = ["index", "cli/main", "cli/module-hooks"];

/**
 * The libraries that every crawl loads, and whose objects never reach a user. node-fetch is not
 * among them, so that our Headers are those of the copy that a user imports.
 */
const JOINED_LIBRARIES = [
  "boolbase",
  "css-select",
  "css-what",
  "csv-stringify",
  "dom-serializer",
  "domelementtype",
  "domhandler",
  "domutils",
  "encoding-sniffer",
  "entities",
  "es-toolkit",
  "htmlparser2",
  "nth-check",
  "tinyqueue",
  "valibot",
];

const isJoined = (name) => /^[#./]/.test(name) || JOINED_LIBRARIES.includes(name.split("/")[0]);

/** Replaces the JavaScript in dist, and leaves the types as they are. */
export async function joinModules() {
  const findBuilt = createRequire(resolve("dist/package.json")).resolve;
  const ourModules = {
    name: "our-modules",
    resolveId: (name) => (name.startsWith("#") ? findBuilt(name) : undefined),
  };
  const bundle = await rollup({
    input: Object.fromEntries(ENTRIES.map((name) => [name, `#${name}`])),
    external: (name, _importer, isResolved) => !isResolved && !isJoined(name),
    plugins: [ourModules, nodeResolve({ exportConditions: ["node"] })],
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
  writeFileSync("dist/LICENSES.txt", JOINED_LIBRARIES.map(licenceOf).join("\n\n"));
}

/** A copy of a library must carry its licence. */
function licenceOf(library) {
  const folder = join("node_modules", library);
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${library}\n\n${readFileSync(join(folder, file), "utf8")}`;
}
