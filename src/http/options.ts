// What every function does with the values that a user hands it. tsx checks no types, so mistakes get this far.
import { inspect } from "node:util";

export type OneOrMany<T> = T | readonly T[];

export const toList = <T>(value: OneOrMany<T>): T[] => ([] as T[]).concat(value);

/** Any value in a few words, for an error message. A URL's `user:password@` is left out. */
export function describe(value: unknown): string {
  const shown = typeof value === "string" ? value.replace(/^(\s*\w*:?\/\/)?.*@/s, "$1…@") : value;
  return inspect(shown, { depth: -1, maxStringLength: 200 });
}

/** Fills in the defaults, and refuses a name that has none. An option set to undefined counts as not given. */
export function withDefaults<T extends object>(what: string, defaults: T, options: Partial<T>): T {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const [unknown] = given.find(([name]) => !(name in defaults)) ?? [];
  if (unknown) throw new TypeError(`Unknown ${what} "${unknown}". Known: ${Object.keys(defaults).join(", ")}`);
  return { ...defaults, ...Object.fromEntries(given) };
}
