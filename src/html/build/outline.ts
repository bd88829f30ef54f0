import type { OpenElements } from "#html/build/open-elements";
import { HEAD_CONTENT } from "#html/build/rules";
import { bareTag, Element, type Tag, type Tree } from "#html/tree";

export const OUTLINE_TAGS: ReadonlySet<string> = new Set(["html", "head", "body"]);

/** The depth of `<head>` and `<body>`. */
const INSIDE_HTML = 1;

/** Gives every page one `<html>`, with one `<head>` and one `<body>`, whatever tags it has. */
export class Outline {
  readonly #open: OpenElements;
  readonly #html: Element;
  readonly #head: Element;
  readonly #body: Element;
  /** Each start tag so far, and the element that gets its attributes. */
  readonly #tags: { tag: Tag; element: Element }[] = [];
  #reached: "start" | "head" | "afterHead" | "body" = "start";

  constructor(tree: Tree, open: OpenElements) {
    this.#open = open;
    this.#html = new Element(tree, bareTag("html"));
    this.#head = new Element(tree, bareTag("head"));
    this.#body = new Element(tree, bareTag("body"));
    open.start(this.#html);
  }

  get hasBody(): boolean {
    return this.#reached === "body";
  }

  /** Takes one of `OUTLINE_TAGS`. If its element is already there, it only adds attributes. */
  startTag(tag: Tag): void {
    if (this.#isInTemplate()) return;
    let element = this.#html;
    if (tag.name === "head") {
      if (this.#reached !== "start") return;
      element = this.#head;
      this.#enterHead();
    } else if (tag.name === "body") {
      element = this.#body;
      this.#enterBody();
    }
    this.#tags.push({ tag, element });
  }

  /** What comes after `</body>` or `</html>` still belongs to the body, so only the head ends. */
  endTag(name: string): void {
    if (name === "head" && !this.hasBody && !this.#isInTemplate()) this.#leaveHead();
  }

  /** Opens the head or the body, whichever an element of this name belongs in. */
  prepareFor(name: string): void {
    if (!this.#isUndecided()) return;
    if (HEAD_CONTENT.has(name)) this.#enterHead();
    // A page of frames has a <frameset> in place of a body.
    else if (name === "frameset") this.#leaveHead();
    else this.#enterBody();
  }

  /** Any text but white space starts the body. Gives the part of the text that is still to add. */
  prepareForText(text: string): string {
    if (!this.#isUndecided()) return text;
    const words = text.replace(/^[ \t\n\f]+/, "");
    const space = text.slice(0, text.length - words.length);
    if (this.#reached === "afterHead") this.#leaveHead();
    if (this.#reached !== "start") this.#open.current.appendText(space);
    if (words !== "") this.#enterBody();
    return words;
  }

  /** Adds the head and the body, if nothing has called for them, and gives all three their attributes. */
  finish(): void {
    this.#enterBody();
    for (const element of [this.#html, this.#head, this.#body]) this.#gatherAttributes(element);
  }

  /** A page may have several `<body>` tags, and an element's attributes must stand side by side. */
  #gatherAttributes(owner: Element): void {
    const table = owner.tree.attributes;
    owner.attributesStart = table.count;
    for (const { tag, element } of this.#tags) {
      if (element === owner) table.repeat(tag);
    }
    owner.attributesEnd = table.count;
  }

  /** Whether the next node decides between head and body. Inside a `<noscript>` it does not. */
  #isUndecided(): boolean {
    if (this.hasBody) return false;
    return this.#open.current === this.#html || this.#open.current === this.#head;
  }

  #isInTemplate(): boolean {
    return this.#open.innermost("template") !== undefined;
  }

  #enterHead(): void {
    if (this.#reached === "start") {
      this.#open.start(this.#head);
      this.#reached = "head";
    } else if (this.#open.current === this.#html) {
      this.#open.resume(this.#head);
    }
  }

  #enterBody(): void {
    if (this.hasBody) return;
    this.#leaveHead();
    this.#open.start(this.#body);
    this.#reached = "body";
  }

  #leaveHead(): void {
    if (this.#reached === "start") this.#enterHead();
    this.#open.endFrom(INSIDE_HTML);
    this.#reached = "afterHead";
  }
}
