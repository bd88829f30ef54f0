import { SEARCHED_GROUPS, type Group, type Search } from "#html/build/rules";
import type { Element } from "#html/tree";

const NESTING_LIMIT = 10_000;

/**
 * The elements that have started and not yet ended, outermost first. An element's place in this
 * stack is its depth. The depths are also listed by name and by group, so that a search takes one
 * step however deep the page is.
 */
export class OpenElements {
  /** The innermost open element, which new nodes go into. */
  current: Element;
  readonly #root: Element;
  readonly #limit: number;
  readonly #stack: Element[] = [];
  /** For each open element, the lists that hold its depth. */
  readonly #listsByDepth: number[][][] = [];
  readonly #depths = new Map<Group | string, number[]>();
  readonly #listsByName = new Map<string, number[][]>();

  /** `uncounted` is how many levels, such as `<html>`, do not count toward the nesting limit. */
  constructor(root: Element, uncounted: number) {
    this.current = root;
    this.#root = root;
    this.#limit = NESTING_LIMIT + uncounted;
  }

  /** How many elements are open. */
  get size(): number {
    return this.#stack.length;
  }

  at(depth: number): Element {
    const element = this.#stack[depth];
    if (element === undefined) throw new RangeError(`No element is open at depth ${depth}`);
    return element;
  }

  /** Adds the element to the current one, and makes it current. */
  start(element: Element): void {
    this.current.append(element);
    element.tree.noteStart(element);
    this.#push(element);
  }

  /** Makes current an element that already has its place in the tree. */
  resume(element: Element): void {
    element.tree.isOutOfOrder = true;
    this.#push(element);
  }

  #push(element: Element): void {
    const depth = this.#stack.length;
    if (depth >= this.#limit) {
      throw new RangeError("The page passes the nesting limit of 10,000 elements");
    }
    const lists = this.#listsOf(element.name);
    for (const list of lists) list.push(depth);
    this.#listsByDepth.push(lists);
    this.#stack.push(element);
    this.current = element;
  }

  endCurrent(): void {
    const element = this.#stack.pop();
    if (element === undefined) return;
    for (const list of this.#listsByDepth.pop() ?? []) list.pop();
    element.tree.noteEnd(element);
    this.current = this.#stack.at(-1) ?? this.#root;
  }

  /** Ends the element at this depth, and all that is open inside it. */
  endFrom(depth: number): void {
    while (this.#stack.length > depth) this.endCurrent();
  }

  /** Ends the element at this depth, and leaves open all that is inside it. */
  endOnly(depth: number): void {
    const inside = this.#stack.slice(depth + 1);
    this.endFrom(depth);
    for (const element of inside) this.resume(element);
  }

  /** The group's elements that are open inside the one at this depth: the innermost `most`. */
  lastInside(depth: number, group: Group, most: number): Element[] {
    const depths = this.#listOf(group).slice(-most);
    return depths.filter((inner) => inner > depth).map((inner) => this.at(inner));
  }

  /** The depth of the innermost open element of one name or group. */
  innermost(wanted: Group | string): number | undefined {
    return this.#depths.get(wanted)?.at(-1);
  }

  /** The depth of the element that the search finds, if it finds one. */
  find({ ends, stopsAt }: Search): number | undefined {
    const depth = this.innermost(ends);
    if (depth === undefined) return undefined;
    const stop = stopsAt === undefined ? this.#stack.length - 1 : (this.innermost(stopsAt) ?? 0);
    return depth >= stop ? depth : undefined;
  }

  /** The lists that an element of this name belongs in: its name's, and those of its groups. */
  #listsOf(name: string): number[][] {
    let lists = this.#listsByName.get(name);
    if (lists === undefined) {
      const groups = SEARCHED_GROUPS.filter((group) => group.has(name));
      lists = [name, ...groups].map((key) => this.#listOf(key));
      this.#listsByName.set(name, lists);
    }
    return lists;
  }

  #listOf(key: Group | string): number[] {
    const list = this.#depths.get(key) ?? [];
    this.#depths.set(key, list);
    return list;
  }
}
