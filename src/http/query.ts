import { compile } from "css-select";
import { isTraversal, parse, SelectorType, type Selector as Token } from "css-what";
import { isTag, type AnyNode } from "domhandler";
import * as domutils from "domutils";

/** What to take, and from which elements. `target` is "element", "text", or "@" and an attribute's name. */
export type QueryPart = { target: string; matches(node: AnyNode): boolean };

const compiled = new Map<string, QueryPart[]>();
/** The node that the running query was asked of. Hiding its parent keeps the query inside it. */
let scope: AnyNode | undefined;
const adapter = { ...domutils, isTag, getParent: (node: AnyNode) => (node === scope ? null : node.parent) };

/** The parts of `query`, confined to `root` until the next call. A query is compiled only once. */
export function prepareQuery(query: string, root: AnyNode): QueryPart[] {
  scope = root;
  if (compiled.size > 1000) compiled.clear();
  try {
    if (!compiled.has(query)) compiled.set(query, compileQuery(query));
  } catch (error) {
    throw new SyntaxError(`Bad CSS selector "${query}": ${(error as Error).message}`);
  }
  return compiled.get(query)!;
}

/** Groups the comma-separated selectors by target, so that `p, .note` finds an element once. */
function compileQuery(query: string): QueryPart[] {
  if (/^[\s.(]*(\/|$)/.test(query)) throw new Error("it is empty, or is XPath, which is not supported");
  const groups = new Map<string, Token[][]>();
  for (const tokens of parse(query)) {
    const target = targetOf(tokens.at(-1)!);
    groups.set(target, [...(groups.get(target) ?? []), ...(target === "element" ? [tokens] : ownersOf(tokens))]);
  }
  // What css-select would remember of an element holds for one scope only.
  return [...groups].map(([target, group]) => ({ target, matches: compile(group, { adapter, cacheResults: false }) }));
}

/** `::text` and `::attr()` are Scrapy's additions to CSS, so css-select gets only what comes before. */
function targetOf(last: Token): string {
  if (isTraversal(last)) throw new Error("something must follow the combinator");
  if (last.type !== SelectorType.PseudoElement) return "element";
  const name = last.data?.replace(/["'\s]/g, "").toLowerCase();
  if (last.name === "text" && !name) return "text";
  if (last.name === "attr" && name) return `@${name}`;
  throw new Error("it may end in ::text or ::attr(name), and in no other pseudo-element");
}

/** The elements whose text or attribute is meant: `p ::text` means that of `p, p *`. */
function ownersOf(tokens: Token[]): Token[][] {
  const owner = tokens.slice(0, -1);
  if (owner.length === 0 || isTraversal(owner.at(-1)!)) owner.push({ type: SelectorType.Universal, namespace: null });
  const [combinator, last] = [owner.at(-2)?.type, owner.at(-1)?.type];
  return combinator === "descendant" && last === "universal" ? [owner.slice(0, -2), owner] : [owner];
}
