// Importing this puts the learner's files in place of ours, for every import that follows.
import { register } from "node:module";

register("./swap-hooks.ts", import.meta.url);
// The learner's own line may lie many calls below the one that throws.
Error.stackTraceLimit = 40;
