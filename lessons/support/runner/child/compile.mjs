// Importing this lets every later import be of a TypeScript file.
import { register } from "node:module";

// Node 26 would warn that it prefers `registerHooks`, which Node 20 lacks.
Reflect.set(process, "noDeprecation", true);
process.setSourceMapsEnabled(true);
register("./compile-hooks.mjs", import.meta.url);
