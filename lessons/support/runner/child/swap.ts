// Importing this puts the learner's files in place of ours, for every import that follows.
import { register } from "node:module";

// Node 26 would warn that it prefers `registerHooks`, which Node 20 lacks.
Reflect.set(process, "noDeprecation", true);
register("./swap-hooks.ts", import.meta.url);
// The learner's own line may lie many calls below the one that throws.
Error.stackTraceLimit = 40;
