import type { Element } from "#html/tree";

/**
 * The tree as one selector sees it. A browser puts a `<tbody>` between `<table>` and `<tr>`, and
 * the page's source may have none. Such an element is there for a selector that names it, and any
 * other looks through it. So `table > tr` and `table > tbody > tr` both find the row.
 */
export class View {
  readonly #names: ReadonlySet<string>;

  constructor(names: string[]) {
    this.#names = new Set(names);
  }

  /** Whether the selector may match the element. It may match any that the page has written. */
  canMatch(element: Element): boolean {
    return element.standing !== "implied" || this.#names.has(element.name);
  }

  parentOf(element: Element): Element | undefined {
    const { parent } = element;
    if (parent === undefined) return undefined;
    return this.looksThrough(parent) ? this.parentOf(parent) : parent;
  }

  childrenOf(element: Element): Element[] {
    const children: Element[] = [];
    for (const child of element.children) {
      if (child.kind !== "element") continue;
      if (!this.looksThrough(child)) children.push(child);
      else for (const inner of this.childrenOf(child)) children.push(inner);
    }
    return children;
  }

  nextOf(element: Element): Element | undefined {
    const { next, parent } = element;
    if (next !== undefined) return this.looksThrough(next) ? this.childrenOf(next).at(0) : next;
    return parent !== undefined && this.looksThrough(parent) ? this.nextOf(parent) : undefined;
  }

  previousOf(element: Element): Element | undefined {
    const { previous, parent } = element;
    if (previous !== undefined) {
      return this.looksThrough(previous) ? this.childrenOf(previous).at(-1) : previous;
    }
    return parent !== undefined && this.looksThrough(parent) ? this.previousOf(parent) : undefined;
  }

  /** Whether it has no sibling on that side. What the view looks through is nobody's sibling. */
  hasNone(side: "previous" | "next", element: Element): boolean {
    if (this.looksThrough(element)) return true;
    let outer = element;
    while (outer[side] === undefined) {
      if (outer.parent === undefined || !this.looksThrough(outer.parent)) return true;
      outer = outer.parent;
    }
    return false;
  }

  looksThrough(element: Element): boolean {
    return element.standing !== "plain" && !this.#names.has(element.name);
  }
}
