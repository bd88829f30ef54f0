// A spider's arguments, from its constructor to `spider.args`.
import { describe } from "#http";
import { supplyMember } from "#spiders/supplied-member";
import { explainUnread, readsOf, watchReads } from "#spiders/unread-arguments";

/** What a spider's constructor takes. One that is undefined counts as not given. */
export type SpiderArgs = Readonly<Record<string, string | undefined>>;

const EXAMPLE = `new MySpider({ category: "travel", pages: "3" })`;
const GIVEN = new WeakMap<object, unknown>();
const READS = new WeakMap<object, Set<PropertyKey>>();
const CHECKED = new WeakMap<object, Record<string, string>>();

/** The base class of Spider, which gives it `args`. */
export class WithArguments {
  /** The strings given as `-a name=value` or `new MySpider({ name })`. */
  declare args: Readonly<Record<string, string>>;

  constructor(args: SpiderArgs = {}) {
    keepArguments(this, args);
  }
}

supplyMember(WithArguments.prototype, "args", argumentsOf);

function keepArguments(spider: object, given: SpiderArgs): void {
  // A copy, since the caller may change its object to make the next spider.
  GIVEN.set(spider, isRecord(given) ? copyWithoutReading(given) : given);
  READS.set(spider, readsOf(given));
}

/** They are checked when first read, so a spider that never reads them may be given anything. */
function argumentsOf(spider: object): Record<string, string> {
  let checked = CHECKED.get(spider);
  if (checked === undefined) {
    checked = watchReads(check(GIVEN.get(spider) ?? {}), READS.get(spider));
    CHECKED.set(spider, checked);
  }
  return checked;
}

/** The names and values of the strings that were given. This does not count as reading them. */
export function givenArguments(spider: object): [name: string, value: string][] {
  const given = GIVEN.get(spider);
  if (!isRecord(given)) return [];
  return Object.entries(given).filter(([, value]) => typeof value === "string");
}

/** Gives a warning for each argument that the spider has not read so far. */
export function findUnreadArguments(spider: object): string[] {
  const warnings: string[] = [];
  for (const [name] of givenArguments(spider)) {
    const isRead = READS.get(spider)?.has(name);
    if (!isRead) warnings.push(explainUnread(name));
  }
  return warnings;
}

/** A spread would count as a read of every argument. */
function copyWithoutReading(given: object): object {
  return Object.defineProperties({}, Object.getOwnPropertyDescriptors(given));
}

function check(given: unknown): Record<string, string> {
  if (!isRecord(given)) {
    const rule = `A spider's arguments go in an object, as in ${EXAMPLE}`;
    throw new TypeError(`${rule}. This is ${describe(given)}.`);
  }
  const strings = new Map<string, string>();
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined) continue;
    if (typeof value !== "string") {
      const rule = `A spider's arguments are strings, as in ${EXAMPLE}`;
      throw new TypeError(`${rule}. ${name} is ${describe(value)}.`);
    }
    strings.set(name, value);
  }
  return Object.fromEntries(strings);
}

function isRecord(value: unknown): value is object {
  return Object.prototype.toString.call(value) === "[object Object]";
}
