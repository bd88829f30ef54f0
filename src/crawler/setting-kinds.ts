// The kinds of value that a setting can have. Each check's message completes "It must be …".
import * as valibot from "valibot";
import { parseHttpUrl } from "#http";
import { Reactor } from "#loop";
import type { Seen } from "#queue/duplicate-filter";
import type { Queue } from "#queue/queue";
import { parseRedisUrl } from "#stores/redis/address";

type Kind<T> = valibot.GenericSchema<T>;

export const trueOrFalse = valibot.boolean("true or false");
export const text = valibot.string("a string");
export const reactor = valibot.instance(Reactor, "a Reactor");

export const duration = valibot.message(
  valibot.pipe(valibot.number(), valibot.finite(), valibot.minValue(0)),
  "a number, 0 or more",
);

export const proxyUrl = valibot.custom<string>(
  (value) => typeof value === "string" && parseHttpUrl(value) !== undefined,
  "a URL such as http://proxy.test:3128",
);

export const folder = valibot.custom<string>(
  (value) => typeof value === "string" && value !== "",
  "a folder's path",
);

export const redisUrl = valibot.custom<string>(
  (value) => typeof value === "string" && parseRedisUrl(value) !== undefined,
  "a URL such as redis://127.0.0.1:6379 or redis://:password@host:6379/0#label",
);

export const queue = valibot.custom<Queue>(
  (value) => hasMethods(value, ["enqueue", "next"]) && typeof Object(value).size === "number",
  "an object with enqueue(request), next() and a number as its size",
);

export const seen = valibot.custom<Seen>(
  (value) => hasMethods(value, ["has", "add"]),
  "a Set, or an object with has(key) and add(key)",
);

/** Infinity counts as whole, and means that there is no limit. */
export function wholeNumberFrom(least: number): Kind<number> {
  const isWhole = valibot.check((value: number) => value === Math.floor(value));
  const kind = valibot.pipe(valibot.number(), isWhole, valibot.minValue(least));
  return valibot.message(kind, `a whole number, ${least} or more`);
}

export function oneOf<Word extends string>(words: readonly Word[]): Kind<Word> {
  return valibot.picklist(words, `one of ${words.join(", ")}`);
}

export function oneFunction<T>(): Kind<T> {
  return valibot.custom<T>((value) => typeof value === "function", "a function");
}

export function listOfFunctions<T>(): Kind<T[]> {
  const need = "a list of functions";
  return valibot.array(valibot.message(oneFunction<T>(), need), need);
}

function hasMethods(value: unknown, names: string[]): boolean {
  return names.every((name) => typeof Object(value)[name] === "function");
}
