// The members of Selector and SelectorList that make a scrape shorter, and bring no new idea. They
// are base classes, which may not name those two, because selector.ts imports this file.
import { inspect } from "node:util";
import { cleanTextOf } from "#html/clean-text";
import { View } from "#html/css/view";
import { detach } from "#html/detach";
import { noteOrigin } from "#html/origins";
import type { Element } from "#html/tree";

/** The tree as a query sees it that names no `tbody`. */
const PLAIN_VIEW = new View([]);

export abstract class SelectorExtras {
  abstract readonly node: Element | string;
  abstract get(): string;

  constructor() {
    noteOrigin(this);
  }

  /** The element's name in lower case. For a string it is "". */
  get tag(): string {
    return typeof this.node === "string" ? "" : detach(this.node.name);
  }

  /**
   * The element around this one, passing over a `<tbody>` that the page has not written. A string
   * has none, and nor has the top of the page.
   */
  get parent(): this | undefined {
    if (typeof this.node === "string") return undefined;
    const parent = PLAIN_VIEW.parentOf(this.node);
    if (parent === undefined) return undefined;
    // This is `new Selector(parent)`.
    return Reflect.construct(this.constructor, [parent]);
  }

  /** The text as a reader sees it: no script or style, and single spaces between words and blocks. */
  get cleanText(): string {
    return detach(cleanTextOf(this.node));
  }

  /** What `get` gives, in a list of one. */
  getAll(): string[] {
    return [this.get()];
  }

  /** Every match of the pattern in what `get` gives: group 1 if it has one, or else the whole. */
  re(pattern: RegExp | string): string[] {
    return Array.from(matchesIn([this], pattern));
  }

  /** The first of what `re` gives. If there is none, the fallback, or else undefined. */
  reFirst(pattern: RegExp | string): string | undefined;
  reFirst<Fallback>(pattern: RegExp | string, fallback: Fallback): string | Fallback;
  reFirst(pattern: RegExp | string, fallback?: unknown): unknown {
    return firstMatchIn([this], pattern, fallback);
  }
}

interface Member extends SelectorExtras {
  readonly text: string;
  readonly attrib: Record<string, string>;
  attribute(name: string): string | undefined;
}

export class ListExtras<M extends Member> extends Array<M> {
  constructor(...members: M[]) {
    super(...members);
    noteOrigin(this);
  }

  /** The first match as a string. If there is none, the fallback, or else undefined. */
  get(): string | undefined;
  get<Fallback>(fallback: Fallback): string | Fallback;
  get(fallback?: unknown): unknown {
    refuseNamedDefault(fallback, "get(");
    return this[0]?.get() ?? fallback;
  }

  /** The attributes of the first match, or `{}` if there is none. */
  get attrib(): Record<string, string> {
    return this[0]?.attrib ?? {};
  }

  // These five are the first match's too, and undefined if there is none.
  get text(): string | undefined {
    return this[0]?.text;
  }

  get cleanText(): string | undefined {
    return this[0]?.cleanText;
  }

  get tag(): string | undefined {
    return this[0]?.tag;
  }

  get parent(): M | undefined {
    return this[0]?.parent;
  }

  attribute(name: string): string | undefined {
    return this[0]?.attribute(name);
  }

  /** Every match of the pattern in the members' strings: group 1 if it has one, or else the whole. */
  re(pattern: RegExp | string): string[] {
    return Array.from(matchesIn(this, pattern));
  }

  /** The first of what `re` gives. If there is none, the fallback, or else undefined. */
  reFirst(pattern: RegExp | string): string | undefined;
  reFirst<Fallback>(pattern: RegExp | string, fallback: Fallback): string | Fallback;
  reFirst(pattern: RegExp | string, fallback?: unknown): unknown {
    return firstMatchIn(this, pattern, fallback);
  }

  /** As an array's, but the result is a SelectorList. */
  override slice(start?: number, end?: number): this {
    return listLike(this, super.slice(start, end));
  }

  /** As an array's, but the result is a SelectorList. */
  override filter(keeps: (member: M, index: number, list: M[]) => unknown, self?: unknown): this {
    return listLike(this, super.filter(keeps, self));
  }
}

/** A new list of the same class as `model`. */
function listLike<M, List extends M[]>(model: List, members: M[]): List {
  const list: List = Reflect.construct(model.constructor, []);
  for (const member of members) list.push(member);
  return list;
}

/** Scrapy's `default="x"` is easily carried over as `{ default: "x" }`, which would end up in the item. */
function refuseNamedDefault(fallback: unknown, callStart: string): void {
  if (typeof fallback !== "object" || fallback === null || !("default" in fallback)) return;
  const value = fallback.default;
  const written = typeof value === "string" ? JSON.stringify(value) : inspect(value);
  throw new TypeError(`A fallback is given with no name. Write ${callStart}${written}).`);
}

function firstMatchIn(
  members: SelectorExtras[],
  pattern: RegExp | string,
  fallback: unknown,
): unknown {
  refuseNamedDefault(fallback, "reFirst(pattern, ");
  const [first] = matchesIn(members, pattern);
  return first ?? fallback;
}

function* matchesIn(members: SelectorExtras[], pattern: RegExp | string): Generator<string> {
  const everywhere = withGlobalFlag(pattern);
  for (const member of members) {
    for (const match of member.get().matchAll(everywhere)) {
      const hasGroup = match.length > 1;
      // An optional group that took no part in the match is undefined.
      const taken = hasGroup ? (match[1] ?? "") : match[0];
      yield detach(taken);
    }
  }
}

/** A new RegExp, so that the `lastIndex` of the one given plays no part. */
function withGlobalFlag(pattern: RegExp | string): RegExp {
  if (typeof pattern === "string") return new RegExp(pattern, "g");
  if (!(pattern instanceof RegExp)) {
    const problem = `A pattern is a RegExp or its source, as in re(/(\\d+) left/).`;
    throw new TypeError(`${problem} This is ${inspect(pattern, { depth: -1 })}.`);
  }
  return new RegExp(pattern, pattern.global ? pattern.flags : `${pattern.flags}g`);
}
