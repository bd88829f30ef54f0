// Turns a value into one that JSON can hold, and back. JSON alone would make text of a Date, lose
// `undefined` and empty a Map, all in silence. Here a value comes back equal, or is refused.
import { describe } from "#http";

export type Plain = null | boolean | number | string | Plain[] | PlainObject;
export type PlainObject = { [name: string]: Plain };
type Pairs = [key: string, value: unknown][];

/** What JSON has no word for is written as `{ $: kind, value }`. */
const KIND = "$";
/** No ordinary data is this deep, but a value that holds itself has no end. */
const DEEPEST = 1000;
/** A subclass is not among them, since we could not bring its methods back. */
const BUILT_IN_PROTOTYPES: unknown[] = [Array, Set, Map, Date, URL, Uint8Array, Buffer].map(
  (type) => type.prototype,
);

/** Says which part of a value cannot be stored. */
export class UnstorableValue extends Error {
  /** The way to that part, such as `.book.price`. It grows as the error passes each holder. */
  path = "";
}

/** Throws an UnstorableValue if `fromPlain` could not give an equal value back. */
export function toPlain(value: unknown, depth = 0): Plain {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number") return numberToPlain(value);
  if (typeof value === "bigint") return tagged("BigInt", String(value));
  if (value === undefined) return tagged("undefined", null);
  if (typeof value !== "object") throw new UnstorableValue(`is a ${typeof value}`);
  if (depth > DEEPEST) throw new UnstorableValue("holds itself, or is nested too deeply");
  return objectToPlain(value, depth + 1);
}

function numberToPlain(number: number): Plain {
  if (Object.is(number, -0)) return tagged("Number", "-0");
  return Number.isFinite(number) ? number : tagged("Number", String(number));
}

function objectToPlain(value: object, depth: number): Plain {
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype === Object.prototype) return fieldsToPlain(value, depth);
  if (prototype === null) return tagged("Bare", pairsToPlain(value, depth));
  if (BUILT_IN_PROTOTYPES.includes(prototype)) {
    if (value instanceof Array) return listToPlain(value, depth);
    if (value instanceof Set) return tagged("Set", listToPlain([...value], depth));
    if (value instanceof Map) return tagged("Map", listToPlain([...value], depth));
    if (value instanceof Date) return tagged("Date", numberToPlain(value.getTime()));
    if (value instanceof URL) return tagged("URL", value.href);
    if (value instanceof Uint8Array) return bytesToPlain(value);
  }
  throw new UnstorableValue(`is an instance of ${value.constructor?.name || "a class"}`);
}

function bytesToPlain(bytes: Uint8Array): Plain {
  const kind = Buffer.isBuffer(bytes) ? "Buffer" : "Bytes";
  return tagged(kind, Buffer.from(bytes).toString("base64"));
}

function tagged(kind: string, value: Plain): Plain {
  return { [KIND]: kind, value };
}

function fieldsToPlain(object: object, depth: number): Plain {
  const hasAwkwardName = Object.hasOwn(object, KIND) || Object.hasOwn(object, "__proto__");
  if (hasAwkwardName) return tagged("Object", pairsToPlain(object, depth));
  const fields: PlainObject = {};
  for (const [name, value] of fieldsOf(object)) fields[name] = memberToPlain(name, value, depth);
  return fields;
}

function pairsToPlain(object: object, depth: number): Plain {
  return fieldsOf(object).map(([name, value]) => [name, memberToPlain(name, value, depth)]);
}

function fieldsOf(object: object): Pairs {
  const [symbol] = Object.getOwnPropertySymbols(object);
  if (symbol !== undefined) throw new UnstorableValue(`has ${describe(symbol)} as a name`);
  return Object.entries(object);
}

function listToPlain(list: unknown[], depth: number): Plain {
  // A RegExp's match is such a list: it also has `index` and `groups`.
  const isMoreThanAList = Object.keys(list).length !== list.length;
  if (isMoreThanAList) throw new UnstorableValue("is a list with holes or named fields");
  return list.map((member, index) => memberToPlain(index, member, depth));
}

function memberToPlain(key: string | number, value: unknown, depth: number): Plain {
  try {
    return toPlain(value, depth);
  } catch (thrown) {
    // The first few steps are enough to find it, and a circle would give a thousand.
    if (thrown instanceof UnstorableValue && depth <= 5) {
      const step = typeof key === "number" ? `[${key}]` : `.${key}`;
      thrown.path = step + thrown.path;
    }
    throw thrown;
  }
}

/** A new value, equal to the one that `toPlain` was given. */
export function fromPlain<T = unknown>(plain: Plain): T {
  // Only the caller knows what it stored.
  return revive(plain) as T;
}

export function toText(value: unknown): string {
  return JSON.stringify(toPlain(value));
}

export function fromText<T>(text: string): T {
  return fromPlain<T>(JSON.parse(text));
}

function revive(plain: Plain): unknown {
  if (plain === null || typeof plain !== "object") return plain;
  if (Array.isArray(plain)) return plain.map(revive);
  const kind = plain[KIND];
  if (typeof kind === "string") return reviveTagged(kind, plain.value ?? null);
  const fields: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(plain)) fields[name] = revive(value);
  return fields;
}

function reviveTagged(kind: string, value: Plain): unknown {
  if (kind === "undefined") return undefined;
  if (kind === "Number") return Number(value);
  if (kind === "BigInt") return BigInt(fromPlain<string>(value));
  if (kind === "Object") return Object.fromEntries(fromPlain<Pairs>(value));
  if (kind === "Bare") return Object.setPrototypeOf(reviveTagged("Object", value), null);
  if (kind === "Set") return new Set(fromPlain<unknown[]>(value));
  if (kind === "Map") return new Map(fromPlain<Pairs>(value));
  if (kind === "Date") return new Date(fromPlain<number>(value));
  if (kind === "URL") return new URL(fromPlain<string>(value));
  if (kind === "Buffer") return Buffer.from(fromPlain<string>(value), "base64");
  if (kind === "Bytes") return new Uint8Array(Buffer.from(fromPlain<string>(value), "base64"));
  throw new Error(`The stored data holds an unknown kind of value, ${describe(kind)}`);
}
