import { compile } from "css-select";
import { isTraversal, parse, SelectorType, type Selector as Token } from "css-what";
import type { AnyNode } from "domhandler";

/** What to take, and from which elements. `target` is "element", "text", or "@" and an attribute's name. */
export type QueryPart = { target: string; matches(node: AnyNode): boolean };

const compiled = new Map<string, QueryPart[]>();

/** The parts of a query. Each query is compiled once, not once a page. */
export function partsOf(query: string): QueryPart[] {
  if (compiled.size > 1000) compiled.clear();
  try {
    return compiled.get(query) ?? compiled.set(query, compileQuery(query)).get(query)!;
  } catch (error) {
    throw new SyntaxError(`Bad CSS selector "${query}": ${(error as Error).message}`);
  }
}

/** Groups the comma-separated selectors by target, so that `p, .note` finds an element once. */
function compileQuery(query: string): QueryPart[] {
  if (/^[\s.(]*(\/|$)/.test(query)) throw new Error("it is empty, or is XPath, which is not supported");
  const groups = new Map<string, Token[][]>();
  for (const tokens of parse(query)) {
    const target = targetOf(tokens.at(-1)!);
    groups.set(target, [...(groups.get(target) ?? []), ...(target === "element" ? [tokens] : ownersOf(tokens))]);
  }
  // What css-select would remember of an element's ancestors does not hold in a nested query.
  return [...groups].map(([target, group]) => ({ target, matches: compile(group, { cacheResults: false }) }));
}

/** `::text` and `::attr()` are Scrapy's additions to CSS, so css-select gets only what comes before. */
function targetOf(last: Token): string {
  if (last.type !== SelectorType.PseudoElement && !isTraversal(last)) return "element";
  const { name, data } = last as { name?: string; data?: string };
  if (name === "text" && !data) return "text";
  if (name === "attr" && data?.trim()) return `@${data.replace(/["'\s]/g, "").toLowerCase()}`;
  throw new Error("it must end in an element, ::text or ::attr(name)");
}

/** The elements whose text or attribute is meant: `p ::text` means that of `p, p *`. */
function ownersOf(tokens: Token[]): Token[][] {
  const owner = tokens.slice(0, -1);
  if (owner.length === 0 || isTraversal(owner.at(-1)!)) owner.push({ type: SelectorType.Universal, namespace: null });
  const endsInAnyDescendant = owner.at(-2)?.type === "descendant" && owner.at(-1)?.type === "universal";
  return endsInAnyDescendant ? [owner.slice(0, -2), owner] : [owner];
}
