// The errors for what a store cannot keep. Each shows the fix.
import { toPlain, UnstorableValue, type Plain } from "#stores/plain-data";
import { StoreError } from "#stores/store";

const STORABLE =
  "Give only data: strings, numbers, booleans, null, undefined, BigInts, lists, plain objects, " +
  "Dates, Maps, Sets, URLs and bytes. Write { ...value } for an instance of your own class, " +
  "[...value] for a list, value.get() for a Selector, and response.url for a response.";

/** The value as plain data. `name`, such as "meta", and `url` tell the user where it came from. */
export function toStorable(value: unknown, name: string, url: string): Plain {
  try {
    return toPlain(value);
  } catch (thrown) {
    if (!(thrown instanceof UnstorableValue)) throw thrown;
    const problem = `Cannot store the ${name} of ${url}: ${name}${thrown.path} ${thrown.message}.`;
    throw new StoreError(`${problem} ${STORABLE}`);
  }
}

/** `name` is the function's own. */
export function unstorableFunction(
  role: "callback" | "errback",
  name: string,
  url: string,
): StoreError {
  if (name.startsWith("#")) {
    const reason = `${name} is private, so nothing can find it by its name`;
    return new StoreError(`Cannot store the ${role} of ${url}: ${reason}. Take the # off.`);
  }
  const problem = `Cannot store the ${role} of ${url}: it is no method of the spider, nor a rule's.`;
  const method = role === "callback" ? "this.parseBook" : "this.onError";
  const form = `{ ${role}: ${method}, cbKwargs: { title } }`;
  const advice = `Give the method itself, with no arrow or bind, and its data beside it: ${form}`;
  return new StoreError(`${problem} ${advice}`);
}
