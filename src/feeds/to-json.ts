import { Selector, SelectorList } from "#html";
import { originOf } from "#html/origins";

/** JSON leaves some of these raw, and they can steer the terminal that shows the file. */
const CONTROL_CHARACTERS = /[\p{Cc}\p{Bidi_Control}]/gu;

type Replacer = (this: unknown, name: string, value: unknown) => unknown;

/**
 * One line of JSON, of an item or of the value of one `field`. Throws on a BigInt, a cycle, a
 * promise or a Selector.
 */
export function toJson(value: unknown, field?: string): string {
  // A replacer halves the speed of JSON.stringify, and most items need none.
  const replacer = isFlat(value) ? undefined : createReplacer(field);
  // What JSON has no word for, such as undefined, gives no text at all.
  const json: string | undefined = JSON.stringify(value, replacer);
  return json?.replace(CONTROL_CHARACTERS, escapeCharacter) ?? "null";
}

/** Whether the value is a plain object that holds only text, numbers and the like. */
function isFlat(value: unknown): boolean {
  if (value?.constructor !== Object) return false;
  return Object.values(value).every(isPrimitive);
}

function isPrimitive(value: unknown): boolean {
  return value === null || (typeof value !== "object" && typeof value !== "function");
}

/** It keeps track of which of the item's fields is being written, so that an error can name it. */
function createReplacer(onlyField: string | undefined): Replacer {
  let item: unknown;
  let field = onlyField;
  return function (name, value) {
    // JSON.stringify offers the whole first. After that, `this` is the object that holds the value.
    item ??= value;
    if (onlyField === undefined && this === item) field = name;
    refuseSelector(value, field);
    return keepContents(value);
  };
}

function refuseSelector(value: unknown, field: string | undefined): void {
  if (!(value instanceof Selector || value instanceof SelectorList)) return;
  const kind = value instanceof Selector ? "Selector" : "SelectorList";
  const holder = field === undefined ? "An item" : `The field ${JSON.stringify(field)}`;
  const advice = "Call .get() or .getAll() on it.";
  const error = new TypeError(`${holder} holds a ${kind}, not its text. ${advice}`);
  error.stack = originOf(value) ?? error.stack;
  throw error;
}

/** Stands in for the values that JSON would write as `{}`. */
function keepContents(value: unknown): unknown {
  if (typeof value !== "object") return value;
  if (value instanceof Set) return [...value];
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof RegExp) return String(value);
  if (value instanceof Error) return { ...value, name: value.name, message: value.message };
  if (value instanceof Promise) throw new TypeError("An item holds a promise. Await it first.");
  return value;
}

function escapeCharacter(character: string): string {
  const code = character.charCodeAt(0).toString(16);
  return `\\u${code.padStart(4, "0")}`;
}
