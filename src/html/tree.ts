import { AttributeTable, type Attribute, type AttributeRange } from "#html/attributes";

/** XHTML is XML that may use HTML's entities, such as `&nbsp;`. */
export type Syntax = "html" | "xhtml" | "xml";

export type Tag = AttributeRange & { name: string; spelling: string };

export type Text = { kind: "text"; before: Node | undefined; data: string; order: number };
/** A comment, or an instruction such as `<?sort name?>`. It is kept only to be written back. */
export type Comment = { kind: "comment"; before: Node | undefined; markup: string };
/** Each node links to the sibling `before` it. That is cheaper than a list for each parent. */
export type Node = Element | Text | Comment;

/**
 * Where a browser's table differs from the page's source. An "implied" element is one that only the
 * browser has, such as a `<tbody>`. A "misplaced" one is a `<form>` that wraps rows or cells in the
 * source. A browser leaves that form empty.
 */
export type Standing = "plain" | "implied" | "misplaced";

export class Element {
  readonly kind = "element";
  readonly name: string;
  readonly spelling: string;
  /** Which rows of the tree's `attributes` are its own. */
  attributesStart: number;
  attributesEnd: number;
  lastChild: Node | undefined;
  before: Node | undefined;
  /** Undefined for an element at the top of the page. */
  parent: Element | undefined;
  /** True all through an XML page, and for SVG and MathML in an HTML one. */
  isXml = false;
  standing: Standing = "plain";

  // The Tree fills in the rest.
  /** The nearest sibling on each side that is an element. */
  previous: Element | undefined;
  next: Element | undefined;
  /** Its number in document order. The nodes inside have the next ones, up to `lastOrder`. */
  order = 0;
  lastOrder = 0;
  /** Which of the tree's `textPieces` are inside it. */
  textStart = 0;
  textEnd = 0;

  constructor(
    readonly tree: Tree,
    tag: Tag,
  ) {
    this.name = tag.name;
    this.spelling = tag.spelling;
    this.attributesStart = tag.attributesStart;
    this.attributesEnd = tag.attributesEnd;
  }

  /** A new list each time. */
  get children(): Node[] {
    const children: Node[] = [];
    for (let child = this.lastChild; child !== undefined; child = child.before) {
      children.push(child);
    }
    return children.reverse();
  }

  attribute(name: string): string | undefined {
    return this.tree.attributes.find(this, name);
  }

  /** The attributes that count: the first of each name. */
  distinctAttributes(): Attribute[] {
    return this.tree.attributes.distinct(this);
  }

  /** All the text inside, joined. */
  get text(): string {
    const { textPieces } = this.tree;
    const isOnePiece = this.textEnd === this.textStart + 1;
    if (isOnePiece) return textPieces[this.textStart] ?? "";
    return textPieces.slice(this.textStart, this.textEnd).join("");
  }

  /** The text nodes that the page has written directly in this element. */
  ownTexts(): Text[] {
    return this.standing === "implied" ? [] : textsAmong(this.children);
  }

  append(node: Node): void {
    node.before = this.lastChild;
    this.lastChild = node;
    if (node.kind === "element" && this !== this.tree.root) node.parent = this;
  }

  removeLastChild(): void {
    this.lastChild = this.lastChild?.before;
  }

  /** Text that follows text joins it, so that a stray end tag does not split a sentence. */
  appendText(data: string): void {
    if (data === "") return;
    let last = this.lastChild;
    if (last?.kind === "text") {
      last.data += data;
    } else {
      last = { kind: "text", before: undefined, data, order: 0 };
      this.append(last);
    }
    this.tree.noteText(last, data);
  }
}

function textsAmong(nodes: Node[]): Text[] {
  const texts: Text[] = [];
  for (const node of nodes) {
    if (node.kind === "text") texts.push(node);
    if (node.kind !== "element" || node.standing !== "implied") continue;
    for (const text of textsAmong(node.children)) texts.push(text);
  }
  return texts;
}

export function bareTag(name: string): Tag {
  return { name, spelling: name, attributesStart: 0, attributesEnd: 0 };
}

/**
 * Numbers, links and lists the nodes as they are added, which is nearly always in document order.
 * A builder that goes back or moves a node says so, and then it is all done again at the end.
 */
export class Tree {
  readonly source: string;
  readonly syntax: Syntax;
  readonly attributes: AttributeTable;
  /** Holds the top of the page. It is no element of the page, so no query finds it. */
  readonly root: Element = new Element(this, bareTag(""));
  /** Every element, in document order. */
  readonly elements: Element[] = [];
  /**
   * Maps a control to the form whose tags surround it in the source, even if the tree puts the
   * control outside that form.
   */
  readonly formInSource = new Map<Element, Element>();
  /** All the text of the page, in document order. No piece is empty. */
  readonly textPieces: string[] = [];
  isOutOfOrder = false;
  readonly #byName = new Map<string, Element[]>();
  #lastOrder = 0;

  /** An empty tree, for a builder to fill with what the text holds. */
  constructor(text: string, syntax: Syntax) {
    // HTML and XML both read every line ending as "\n".
    this.source = text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
    this.syntax = syntax;
    this.attributes = new AttributeTable(this.source, syntax === "xml");
  }

  /** In document order. */
  elementsNamed(name: string): readonly Element[] {
    return this.#byName.get(name) ?? [];
  }

  noteStart(element: Element): void {
    this.#lastOrder += 1;
    element.order = this.#lastOrder;
    element.textStart = this.textPieces.length;
    this.elements.push(element);
    const namesakes = this.#byName.get(element.name);
    if (namesakes === undefined) this.#byName.set(element.name, [element]);
    else namesakes.push(element);
  }

  /** `piece` is the text that the node has just gained. */
  noteText(node: Text, piece: string): void {
    this.#lastOrder += 1;
    node.order = this.#lastOrder;
    this.textPieces.push(piece);
  }

  noteEnd(element: Element): void {
    element.lastOrder = this.#lastOrder;
    element.textEnd = this.textPieces.length;
    linkChildren(element);
  }

  finish(): void {
    if (this.isOutOfOrder) this.#noteAllAgain();
    else this.noteEnd(this.root);
  }

  #noteAllAgain(): void {
    this.elements.length = 0;
    this.#byName.clear();
    this.textPieces.length = 0;
    walk(this.root, {
      enter: (node) => {
        if (node.kind === "text") this.noteText(node, node.data);
        else if (node.kind === "element" && node !== this.root) this.noteStart(node);
      },
      leave: (element) => this.noteEnd(element),
    });
  }
}

function linkChildren(parent: Element): void {
  let next: Element | undefined;
  for (let node = parent.lastChild; node !== undefined; node = node.before) {
    if (node.kind !== "element") continue;
    node.previous = undefined;
    node.next = next;
    if (next !== undefined) next.previous = node;
    next = node;
  }
}

type Visitor = { enter(node: Node): void; leave(element: Element): void };

/**
 * Visits an element and all that is inside it, in document order. It loops rather than recurses, so
 * a deeply nested page cannot overflow the stack.
 */
export function walk(start: Element, visitor: Visitor): void {
  visitor.enter(start);
  const path = [{ element: start, children: start.children, visited: 0 }];
  for (let place = path.at(-1); place !== undefined; place = path.at(-1)) {
    const child = place.children.at(place.visited);
    if (child === undefined) {
      visitor.leave(place.element);
      path.pop();
    } else {
      place.visited += 1;
      visitor.enter(child);
      if (child.kind !== "element") continue;
      path.push({ element: child, children: child.children, visited: 0 });
    }
  }
}
