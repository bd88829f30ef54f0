// The helper functions are yours to design.
import { partsOf, type Target } from "#html/css/query";
import { detach } from "#html/detach";
import { ListExtras, SelectorExtras } from "#html/selector-extras";
import type { Element } from "#html/tree";
import { write } from "#html/write";

// What you are given:
//   write(element)                 its markup, as a string
//   element.text                   all the text inside it, joined
//   element.attribute(name)        a value, or undefined. It knows names only in lower case.
//   element.distinctAttributes()   [{ name, value }, …], with the names in lower case
//   element.order                  its number in document order
//   element.ownTexts()             its own text nodes: [{ data, order }, …]. `data` is the string.
//   partsOf(query)                 [{ target, find }, …]
//   part.find(element)             the elements that match, starting at that one
//   part.target                    { kind: "element" }, { kind: "text" } or { kind: "attribute", name }
//   detach(string)                 a copy of the string. Only a harder rule needs it.

/** One match: an element, or a string taken from one. */
export class Selector extends SelectorExtras {
  constructor(readonly node: Element | string) {
    super();
  }

  /** The string, or the element's markup. */
  get(): string {
    throw new Error("TODO: write Selector.get");
  }

  /** The string, or all the text inside the element. */
  get text(): string {
    throw new Error("TODO: write text");
  }

  /** The value of one attribute, whose name may be in any case. Undefined if there is none. */
  attribute(name: string): string | undefined {
    throw new Error("TODO: write attribute");
  }

  /** Every attribute, under its name in lower case. A string has none. */
  get attrib(): Record<string, string> {
    throw new Error("TODO: write attrib");
  }

  /**
   * Runs the query from this element. Each of its comma-separated parts finds elements, and gives
   * them, their `::text` or an `::attr()`. The matches come in document order. A string has nothing
   * inside.
   */
  css(query: string): SelectorList {
    throw new Error("TODO: write Selector.css");
  }
}

/** An array, whose base class gives it `get()`. Make one with `new SelectorList()`, and `push` to it. */
export class SelectorList extends ListExtras<Selector> {
  /** This line is given. It makes `map` give a plain array. */
  static override readonly [Symbol.species] = Array;

  /** Every match as a string. */
  getAll(): string[] {
    throw new Error("TODO: write getAll");
  }

  /** Runs the query on each member in turn, and joins the results in one SelectorList. */
  css(query: string): SelectorList {
    throw new Error("TODO: write SelectorList.css");
  }
}
