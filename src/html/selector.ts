import { partsOf, type Target } from "#html/css/query";
import { detach } from "#html/detach";
import { ListExtras, SelectorExtras } from "#html/selector-extras";
import type { Element } from "#html/tree";
import { write } from "#html/write";

/** One match: an element, or a string taken from one. Every string that it gives is a copy. */
export class Selector extends SelectorExtras {
  constructor(readonly node: Element | string) {
    super();
  }

  /** The string, or the element's markup. */
  get(): string {
    return detach(typeof this.node === "string" ? this.node : write(this.node));
  }

  /** All the text inside, joined. */
  get text(): string {
    return detach(typeof this.node === "string" ? this.node : this.node.text);
  }

  /** Every attribute, under its name in lower case. */
  get attrib(): Record<string, string> {
    if (typeof this.node === "string") return {};
    const attributes = this.node.distinctAttributes();
    return Object.fromEntries(attributes.map(({ name, value }) => [name, detach(value)]));
  }

  /** The value of one attribute, or undefined if the element lacks it. */
  attribute(name: string): string | undefined {
    if (typeof this.node === "string") return undefined;
    const value = this.node.attribute(name.toLowerCase());
    return value === undefined ? undefined : detach(value);
  }

  /**
   * Runs the query from this element. Each comma-separated part gives the elements that it finds,
   * or with `::text` or `::attr()`, strings from them. The matches come in document order. A
   * Selector that holds a string gives no matches.
   */
  css(query: string): SelectorList {
    const parts = partsOf(query);
    const list = new SelectorList();
    const scope = this.node;
    if (typeof scope === "string") return list;

    const matches: Match[] = [];
    for (const part of parts) {
      for (const element of part.find(scope)) {
        for (const match of take(part.target, element)) matches.push(match);
      }
    }
    matches.sort((first, second) => first.order - second.order);
    for (const match of matches) list.push(new Selector(match.value));
    return list;
  }
}

export class SelectorList extends ListExtras<Selector> {
  /** Makes `map` give a plain array. */
  static override readonly [Symbol.species] = Array;

  /** Every match as a string. */
  getAll(): string[] {
    return this.map((selector) => selector.get());
  }

  /** Runs the query on each member in turn, and joins the results in one SelectorList. */
  css(query: string): SelectorList {
    const joined = new SelectorList();
    for (const member of this) {
      for (const match of member.css(query)) joined.push(match);
    }
    return joined;
  }
}

/** What a Selector will hold, and the number in document order of the node that it came from. */
type Match = { value: Element | string; order: number };

/** What a target takes from an element: the element, each of its own texts, or one attribute. */
function take(target: Target, element: Element): Match[] {
  if (target.kind === "element") return [{ value: element, order: element.order }];
  if (target.kind === "text") {
    return element.ownTexts().map((text) => ({ value: text.data, order: text.order }));
  }
  const value = element.attribute(target.name);
  return value === undefined ? [] : [{ value, order: element.order }];
}
