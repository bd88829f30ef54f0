// Node runs this on a thread of its own, and asks it about every import.
import type { ResolveHook } from "node:module";

const swaps = new Map<string, string>(JSON.parse(process.env.EXERCISE_SWAPS ?? "[]"));

/** Whoever imports one of our files, by whatever name, gets the learner's. */
export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  const found = await nextResolve(specifier, context);
  return { ...found, url: swaps.get(found.url) ?? found.url };
};
