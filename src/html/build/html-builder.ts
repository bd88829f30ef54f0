import { endFormatting } from "#html/build/formatting";
import { OpenElements } from "#html/build/open-elements";
import { Outline, OUTLINE_TAGS } from "#html/build/outline";
import {
  CONTROLS,
  END_WITH_FORM,
  FORMATTING,
  HOLDS_HTML,
  IMPLIED_PARENTS,
  ONLY_HTML,
  searchOfEndTag,
  START_TAGS,
  TABLE_FRAME,
  VOID,
  XML_ROOTS,
  type Search,
} from "#html/build/rules";
import type { Builder } from "#html/build/tokens";
import { bareTag, Element, type Tag, type Tree } from "#html/tree";

/** Builds the tree that a browser would, by the tables of `rules.ts`. */
export class HtmlBuilder implements Builder {
  readonly #tree: Tree;
  readonly #open: OpenElements;
  readonly #outline: Outline;
  /** The current `<form>`, from its start tag until `</form>`. */
  #form: Element | undefined;

  constructor(tree: Tree) {
    this.#tree = tree;
    // Every page gets an <html> and a <body>, so those two do not count towards the nesting limit.
    this.#open = new OpenElements(tree.root, 2);
    this.#outline = new Outline(tree, this.#open);
  }

  startTag(tag: Tag, isSelfClosing: boolean): void {
    if (this.isInXml() && ONLY_HTML.has(tag.name)) this.#leaveXml();
    if (this.isInXml() || XML_ROOTS.has(tag.name)) this.#startXml(tag, isSelfClosing);
    else if (OUTLINE_TAGS.has(tag.name)) this.#outline.startTag(tag);
    else if (tag.name === "form") this.#startForm(tag);
    else if (CONTROLS.has(tag.name)) this.#startControl(tag);
    else if (tag.name === "image") this.#startHtml({ ...tag, name: "img" });
    else this.#startHtml(tag);
  }

  /** Ends what the tag ends, adds what it implies, and opens its element. */
  #startHtml(tag: Tag): void {
    this.#outline.prepareFor(tag.name);
    if (tag.name === "a" || tag.name === "nobr") endFormatting(this.#open, tag.name);
    for (const search of START_TAGS.get(tag.name) ?? []) this.#end(search);
    this.#prepareTableFor(tag.name);
    this.#open.start(new Element(this.#tree, tag));
    if (VOID.has(tag.name)) this.#open.endCurrent();
  }

  /** An end tag whose search finds nothing is ignored. */
  endTag(name: string): void {
    if (OUTLINE_TAGS.has(name)) this.#outline.endTag(name);
    else if (name === "form") this.#endForm();
    else if (name === this.#open.current.name) this.#open.endCurrent();
    else if (name === "template" || this.#endsXml(name)) this.#endInnermost(name);
    else if (FORMATTING.has(name)) endFormatting(this.#open, name);
    else if (name === "p") this.#endParagraph();
    else if (name === "br") this.startTag(bareTag("br"), false);
    else this.#end(searchOfEndTag(name));
  }

  text(data: string): void {
    const kept = this.#outline.prepareForText(data);
    this.#open.current.appendText(kept);
  }

  comment(markup: string): void {
    this.#open.current.append({ kind: "comment", before: undefined, markup });
  }

  finish(): void {
    this.#outline.finish();
    this.#open.endFrom(0);
  }

  isInXml(): boolean {
    const { current } = this.#open;
    return current.isXml && !HOLDS_HTML.has(current.name);
  }

  /** Ends the element that the search finds, and all that was left open inside it. */
  #end(search: Search): void {
    const depth = this.#open.find(search);
    if (depth !== undefined) this.#open.endFrom(depth);
  }

  #endInnermost(name: string): void {
    const depth = this.#open.innermost(name);
    if (depth !== undefined) this.#open.endFrom(depth);
  }

  /** A stray `</p>` in the body makes an empty paragraph. */
  #endParagraph(): void {
    const search = searchOfEndTag("p");
    const isStray = this.#open.find(search) === undefined;
    if (isStray && this.#outline.hasBody) this.startTag(bareTag("p"), false);
    this.#end(search);
  }

  /** Goes back to the table, section or row that a part belongs in, and fills any gap. */
  #prepareTableFor(name: string): void {
    const impliedParents = IMPLIED_PARENTS.get(name);
    if (impliedParents === undefined) return;
    const depth = this.#open.innermost(TABLE_FRAME);
    if (depth === undefined) return;

    // A form around rows stays open, or it would lose its fields.
    const inside = depth + 1 < this.#open.size ? this.#open.at(depth + 1) : undefined;
    if (inside?.name === "form") {
      inside.standing = "misplaced";
      this.#open.endFrom(depth + 2);
    } else {
      this.#open.endFrom(depth + 1);
    }

    const frameName = this.#open.at(depth).name;
    for (const parentName of impliedParents.get(frameName) ?? []) {
      const parent = new Element(this.#tree, bareTag(parentName));
      parent.standing = "implied";
      this.#open.start(parent);
    }
  }

  /** Forms do not nest: the start tag of an inner one is ignored. */
  #startForm(tag: Tag): void {
    if (this.#form !== undefined && this.#open.innermost("form") !== undefined) return;
    this.#startHtml(tag);
    this.#form = this.#open.current;
  }

  /** A control belongs to the form that awaits its end tag, even if a `</div>` has closed that. */
  #startControl(tag: Tag): void {
    this.#startHtml(tag);
    const control = this.#tree.elements.at(-1);
    if (control === undefined || this.#form === undefined) return;
    this.#tree.formInSource.set(control, this.#form);
  }

  /** Unlike other end tags, `</form>` leaves open a `<div>` that is inside it. */
  #endForm(): void {
    if (this.#form === undefined) return;
    this.#form = undefined;
    const depth = this.#open.find(searchOfEndTag("form"));
    if (depth === undefined) return;
    while (END_WITH_FORM.has(this.#open.current.name)) this.#open.endCurrent();
    this.#open.endOnly(depth);
  }

  /** SVG and MathML follow XML's rules, so `<path/>` ends itself. */
  #startXml(tag: Tag, isSelfClosing: boolean): void {
    this.#outline.prepareFor(tag.name);
    const element = new Element(this.#tree, tag);
    element.isXml = true;
    this.#open.start(element);
    if (isSelfClosing) this.#open.endCurrent();
  }

  #endsXml(name: string): boolean {
    if (!this.#open.current.isXml) return false;
    const depth = this.#open.innermost(name);
    return depth !== undefined && this.#open.at(depth).isXml;
  }

  #leaveXml(): void {
    while (this.isInXml()) this.#open.endCurrent();
  }
}
