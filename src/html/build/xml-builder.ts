import { OpenElements } from "#html/build/open-elements";
import { VOID } from "#html/build/rules";
import type { Builder } from "#html/build/tokens";
import { Element, type Syntax, type Tag, type Tree } from "#html/tree";

/** XML implies nothing: a start tag opens an element, and the end tag of that name ends it. */
export class XmlBuilder implements Builder {
  readonly #tree: Tree;
  readonly #syntax: Syntax;
  readonly #open: OpenElements;

  constructor(tree: Tree, syntax: Syntax) {
    this.#tree = tree;
    this.#syntax = syntax;
    this.#open = new OpenElements(tree.root, 0);
  }

  startTag(tag: Tag, isSelfClosing: boolean): void {
    const element = new Element(this.#tree, tag);
    element.isXml = true;
    this.#open.start(element);
    const isVoid = this.#syntax === "xhtml" && VOID.has(tag.name);
    if (isSelfClosing || isVoid) this.#open.endCurrent();
  }

  endTag(name: string): void {
    const depth = this.#open.innermost(name);
    if (depth !== undefined) this.#open.endFrom(depth);
  }

  text(data: string): void {
    this.#open.current.appendText(data);
  }

  comment(markup: string): void {
    this.#open.current.append({ kind: "comment", before: undefined, markup });
  }

  finish(): void {
    this.#open.endFrom(0);
  }

  isInXml(): boolean {
    return true;
  }
}
