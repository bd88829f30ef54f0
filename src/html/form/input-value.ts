// A browser tidies an input's `value` to suit its type. The standard calls that sanitization.
import { colorOf } from "#html/form/color";
import { has, typeOf } from "#html/form/controls";
import type { Element } from "#html/tree";

const NUMBER = /^-?(\d+(\.\d+)?|\.\d+)(e[-+]?\d+)?$/i;
const MONTH = String.raw`\d{4,}-(0[1-9]|1[0-2])`;
const DATE = String.raw`${MONTH}-(0[1-9]|[12]\d|3[01])`;
const TIME = String.raw`([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,3})?)?`;

/** An input of one of these types is empty unless its value has this shape. */
const SHAPES = new Map([
  ["number", NUMBER],
  ["month", new RegExp(`^${MONTH}$`)],
  ["week", /^\d{4,}-W(0[1-9]|[1-4]\d|5[0-3])$/],
  ["date", new RegExp(`^${DATE}$`)],
  ["time", new RegExp(`^${TIME}$`)],
  ["datetime-local", new RegExp(`^${DATE}[T ]${TIME}$`)],
]);

/** The value of an `<input>` that nobody has touched. */
export function inputValueOf(input: Element): string {
  const type = typeOf(input);
  const written = input.attribute("value");
  if (type === "checkbox" || type === "radio") return written ?? "on";
  // A browser sends the label that it shows on the button.
  if (type === "submit") return written ?? "Submit";

  const value = written ?? "";
  if (type === "hidden") return value;
  if (type === "range") return String(sliderValueOf(input));
  if (type === "color") return colorOf(value);
  if (SHAPES.get(type)?.test(value) === false) return "";
  if ((type === "date" || type === "datetime-local") && namesNoRealDay(value)) return "";
  if (type === "datetime-local") return shortestDateAndTime(value);

  const line = value.replace(/[\r\n]/g, "");
  const isAddressList = type === "email" && has(input, "multiple");
  if (isAddressList) return line.replace(/[^,]+/g, (address) => address.trim());
  return type === "email" || type === "url" ? line.trim() : line;
}

/** Such as the 30th of February, which a Date turns into a day in March. */
function namesNoRealDay(value: string): boolean {
  const [year = 0, month = 0, day = 0] = value.split(/\D/).map(Number);
  return new Date(Date.UTC(year, month - 1, day)).getUTCDate() !== day;
}

/** With a T between the two, and no seconds or fraction that are zero. */
function shortestDateAndTime(value: string): string {
  const withT = value.replace(" ", "T");
  const withoutZeros = withT.includes(".") ? withT.replace(/\.?0{0,3}$/, "") : withT;
  return withoutZeros.replace(/(:\d\d):00$/, "$1");
}

/** A slider starts at its value, or else in the middle, and moves to the nearest step in range. */
function sliderValueOf(input: Element): number {
  const min = numberIn(input, "min") ?? 0;
  const max = Math.max(min, numberIn(input, "max") ?? 100);
  const wanted = numberIn(input, "value") ?? (min + max) / 2;
  const inRange = Math.min(Math.max(wanted, min), max);
  if (input.attribute("step")?.toLowerCase() === "any") return inRange;

  const writtenStep = numberIn(input, "step") ?? 1;
  const step = writtenStep > 0 ? writtenStep : 1;
  const base = numberIn(input, "min") ?? numberIn(input, "value") ?? 0;
  const steps = Math.round(withoutNoise((inRange - base) / step));
  const onStep = withoutNoise(base + steps * step);
  if (onStep > max) return withoutNoise(onStep - step);
  return onStep < min ? withoutNoise(onStep + step) : onStep;
}

function numberIn(input: Element, attributeName: string): number | undefined {
  const text = input.attribute(attributeName) ?? "";
  return NUMBER.test(text) ? Number(text) : undefined;
}

/** Makes 0.3 of the 0.30000000000000004 that binary arithmetic gives. */
function withoutNoise(number: number): number {
  return Number(number.toPrecision(15));
}
