// Runs TypeScript for an exercise's rules. They load some 300 modules on every save, and under
// tsx that is most of a check. This is JavaScript because nothing is there yet to compile it.
import { hash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = join(import.meta.dirname, "../../../..");
const CACHE = join(ROOT, "node_modules/.cache/exercises");
const WORK = join(ROOT, "lessons/work");
const OPTIONS = {
  loader: "ts",
  target: `node${process.versions.node}`,
  tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true } },
};

async function compile(source, options) {
  const { transform } = await import("esbuild");
  return (await transform(source, options)).code;
}

function remember(file, code) {
  // Another check may be reading the cache, so a file gets its name only once it is whole.
  const draft = `${file}.${randomUUID()}`;
  try {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(draft, code);
    renameSync(draft, file);
  } catch {
    // In a read-only folder the check is only slower.
  }
}

/** Finds what tsconfig.json lets a file import: the package by its name, and `x.ts` as `x.js`. */
export function resolve(specifier, context, nextResolve) {
  if (specifier === "crazy-scrapy") return nextResolve("#index", context);
  if (specifier.startsWith(".") && context.parentURL?.endsWith(".ts")) {
    const twin = specifier.replace(/\.js$/, ".ts");
    if (existsSync(new URL(twin, context.parentURL))) return nextResolve(twin, context);
  }
  return nextResolve(specifier, context);
}

async function compileOnce(source, options) {
  const file = join(CACHE, hash("sha256", JSON.stringify([source, options])));
  if (existsSync(file)) return readFileSync(file, "utf8");
  const code = await compile(source, options);
  remember(file, code);
  return code;
}

function codeOf(path) {
  const source = readFileSync(path, "utf8");
  // Feedback points at lines of the learner's files and of the rules. Other maps only cost time.
  const mapped = { ...OPTIONS, sourcemap: "inline", sourcesContent: false };
  // The learner's file differs on every save, so keeping it would only fill the cache.
  if (path.startsWith(WORK)) return compile(source, { ...mapped, sourcefile: path });
  const options = path.endsWith(".test.ts") ? mapped : OPTIONS;
  return compileOnce(source, { ...options, sourcefile: basename(path) });
}

export async function load(url, context, nextLoad) {
  if (!url.endsWith(".ts")) return nextLoad(url, context);
  return { format: "module", source: await codeOf(fileURLToPath(url)), shortCircuit: true };
}
