// Compiles src into dist: JavaScript with types, which plain Node imports.
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
const compile = ["node_modules/typescript/bin/tsc", "--project", ".scripts/tsconfig.build.json"];
execFileSync(process.execPath, compile, { stdio: "inherit" });

// Node looks "#loop/deferred" up in the nearest package.json. This one points it at built files.
const { imports } = JSON.parse(readFileSync("package.json", "utf8"));
const built = Object.entries(imports).map(([name, path]) => [name, path.replace(/src\/(.*)\.ts$/, "$1.js")]);
const manifest = { type: "module", imports: Object.fromEntries(built) };
writeFileSync("dist/package.json", `${JSON.stringify(manifest, null, 2)}\n`);
