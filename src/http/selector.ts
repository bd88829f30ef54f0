import { render } from "dom-serializer";
import { isTag, isText, type AnyNode } from "domhandler";
import { textContent } from "domutils";
import { detach, nextNode } from "#http/document";
import { partsOf, type QueryPart } from "#http/query";

/** One match: an element, or a string taken from one. What it gives is a copy, and holds no page in memory. */
export class Selector {
  constructor(readonly node: AnyNode | string) {}

  /** The string, or the element's HTML. */
  get(): string {
    return detach(typeof this.node === "string" ? this.node : render(this.node, { encodeEntities: "utf8" }));
  }

  /** All the text inside, joined. */
  get text(): string {
    return detach(typeof this.node === "string" ? this.node : textContent(this.node));
  }

  get attrib(): Record<string, string> {
    return typeof this.node !== "string" && isTag(this.node) ? structuredClone(this.node.attribs) : {};
  }

  /** Offers this node, and each inside it, to every part of the query. One walk gives document order. */
  css(query: string): SelectorList {
    const [root, parts, list] = [this.node, partsOf(query), new SelectorList()];
    if (typeof root === "string") return list;
    // Hiding the root's parent for the moment keeps `body a` from matching by way of what is outside.
    const { parent } = root;
    root.parent = null;
    for (let node: AnyNode | null = root; node; node = nextNode(node, root)) {
      for (const part of parts) {
        const match = take(part, node);
        if (match !== undefined) list.push(new Selector(match));
      }
    }
    root.parent = parent;
    return list;
  }
}

export class SelectorList extends Array<Selector> {
  /** Makes `map` and `filter` give plain arrays. */
  static override readonly [Symbol.species] = Array;

  /** The first match as a string, or undefined if there is none. */
  get(): string | undefined {
    return this[0]?.get();
  }

  /** Every match as a string. */
  getAll(): string[] {
    return this.map((selector) => selector.get());
  }

  /** Runs the query on each member in turn, and joins the results in one SelectorList. */
  css(query: string): SelectorList {
    return SelectorList.from(this.flatMap((member) => member.css(query))) as SelectorList;
  }
}

/**
 * What one part of a query takes from one node, or undefined. "element" takes an element that matches,
 * "@name" the value of its attribute, and "text" the string of a text node whose parent matches.
 */
function take(part: QueryPart, node: AnyNode): AnyNode | string | undefined {
  if (part.target === "text") return isText(node) && part.matches(node.parent!) ? node.data : undefined;
  if (!isTag(node) || !part.matches(node)) return undefined;
  // Only its own attributes: every object inherits a "constructor".
  return part.target === "element" ? node : Object.getOwnPropertyDescriptor(node.attribs, part.target.slice(1))?.value;
}
