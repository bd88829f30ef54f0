// What every function does with the values that a user hands it. tsx checks no types, so mistakes get this far.
import { inspect } from "node:util";

export type OneOrMany<T = string> = T | readonly T[];

export const toList = <T>(value: OneOrMany<T>): T[] => ([] as T[]).concat(value);

/** Any value in a few words, for an error message. A URL's `user:password@` is left out. */
export function describe(value: unknown): string {
  return inspect(typeof value === "string" ? value.replace(/^(\s*\w*:?\/\/)?.*@/s, "$1…@") : value, { depth: -1 });
}

/** An option set to undefined counts as not given. */
export const onlyGiven = <T extends object>(options: T): T =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as T;

/** Fills in the defaults, and refuses a name that has none. */
export function withDefaults<T extends object>(what: string, defaults: T, options: Partial<T>): T {
  const unknown = Object.keys(onlyGiven(options)).find((name) => !(name in defaults));
  if (unknown) throw new TypeError(`Unknown ${what} "${unknown}". Known: ${Object.keys(defaults).join(", ")}`);
  return { ...defaults, ...onlyGiven(options) };
}

export const toHostnames = (domains: OneOrMany): string[] => toList(domains).map(toHostname);

/** Reads each of `https://Shop.test/`, `shop.test:8080` and `*.shop.test` as `shop.test`. */
function toHostname(domain: string): string {
  const url = URL.parse(`http://${domain.trim().replace(/^\w+:\/\/|^\*?\./, "")}`);
  if (!url) throw new TypeError(`${describe(domain)} is no domain, such as "shop.test"`);
  return url.hostname;
}
