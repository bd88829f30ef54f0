// Compiles src into dist: JavaScript with types, which plain Node imports.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
const compile = ["node_modules/typescript/bin/tsc", "--project", ".scripts/tsconfig.build.json"];
execFileSync(process.execPath, compile, { stdio: "inherit" });

// Node looks "#loop/deferred" up in the nearest package.json. This one points it at built files.
const manifest = { type: "module", imports: { "#*": "./*.js" } };
writeFileSync("dist/package.json", `${JSON.stringify(manifest, null, 2)}\n`);
