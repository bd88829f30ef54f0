// Compiles src into dist: JavaScript with types, which plain Node imports.
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { joinModules } from "./join-modules.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
// The second project emits nothing: it checks the replay page's script against the browser's types.
for (const project of [".scripts/tsconfig.build.json", "src/cli/replay/page"]) {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--project", project], {
    stdio: "inherit",
  });
}

// Node looks "#loop/deferred" up in the nearest package.json. This one points it at built files.
const { imports } = JSON.parse(readFileSync("package.json", "utf8"));
const built = Object.entries(imports).map(([name, path]) => [
  name,
  path.replace(/src\/(.*)\.ts$/, "$1.js"),
]);
const manifest = { type: "module", imports: Object.fromEntries(built) };
writeFileSync("dist/package.json", `${JSON.stringify(manifest, null, 2)}\n`);

await joinModules();
// The replay page's script is for a browser, and so stays apart from the rest.
const PAGE = "cli/replay/page";
buildSync({
  entryPoints: [`src/${PAGE}/main.ts`],
  outfile: `dist/${PAGE}/main.js`,
  bundle: true,
  format: "esm",
});
for (const name of ["page.html", "page.css"]) {
  copyFileSync(`src/${PAGE}/${name}`, `dist/${PAGE}/${name}`);
}
chmodSync("dist/cli/main.js", 0o755);
