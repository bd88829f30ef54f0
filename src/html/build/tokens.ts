import { decodeHTML, decodeXML } from "entities/decode";
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import type { AttributeTable } from "#html/attributes";
import { nameAt } from "#html/build/names";
import { RAW_TEXT } from "#html/build/rules";
import { bareTag, type Tag, type Tree } from "#html/tree";

/** Is told of each piece of a page in turn. Names are in lower case, and entities are decoded. */
export interface Builder {
  startTag(tag: Tag, isSelfClosing: boolean): void;
  endTag(name: string): void;
  text(data: string): void;
  comment(markup: string): void;
  /** The page has ended. */
  finish(): void;
  /** Whether XML's rules hold here: CDATA is text, and a `<script>` may have tags inside. */
  isInXml(): boolean;
}

/** Tells the builder of each piece of the tree's source. */
export function readTokens(tree: Tree, builder: Builder): void {
  // The tokenizer is quicker when it need not look for entities, so the reader decodes them.
  const options = { xmlMode: tree.syntax === "xml", decodeEntities: false };
  const tokenizer = new Tokenizer(options, new TokenReader(tree, builder));
  tokenizer.write(tree.source);
  tokenizer.end();
}

/** The tokenizer says only where each name and value starts and ends. This makes tags of them. */
class TokenReader implements TokenizerCallbacks {
  readonly #source: string;
  readonly #builder: Builder;
  readonly #decodeText: (text: string) => string;
  readonly #attributes: AttributeTable;
  #tag = bareTag("");
  /** The start tag that the next text follows, if HTML's rules hold there. */
  #tagBeforeText = "";
  /** Where the next "&" is, so that the texts before it need not be searched for one. */
  #nextAmpersand = -1;

  constructor({ source, syntax, attributes }: Tree, builder: Builder) {
    this.#source = source;
    this.#builder = builder;
    this.#decodeText = syntax === "xml" ? decodeXML : decodeHTML;
    this.#attributes = attributes;
  }

  onopentagname(start: number, end: number): void {
    const { name, spelling } = nameAt(this.#source, start, end);
    const { count } = this.#attributes;
    this.#tag = { name, spelling, attributesStart: count, attributesEnd: count };
  }

  onattribname(start: number, end: number): void {
    this.#attributes.addName(start, end);
    this.#tag.attributesEnd += 1;
  }

  onattribdata(start: number, end: number): void {
    this.#attributes.addValue(start, end);
  }

  onopentagend(): void {
    this.#finishStartTag(false);
  }

  onselfclosingtag(): void {
    this.#finishStartTag(true);
  }

  #finishStartTag(isSelfClosing: boolean): void {
    this.#tagBeforeText = this.#builder.isInXml() ? "" : this.#tag.name;
    this.#builder.startTag(this.#tag, isSelfClosing);
  }

  onclosetag(start: number, end: number): void {
    this.#tagBeforeText = "";
    this.#builder.endTag(nameAt(this.#source, start, end).name);
  }

  ontext(start: number, end: number): void {
    // A page that is cut off inside a tag ends with a text that starts at -1.
    if (start < 0) return;
    const text = this.#source.slice(start, end);
    const hasEntities = this.#hasAmpersand(start, end) && !RAW_TEXT.has(this.#tagBeforeText);
    this.#builder.text(hasEntities ? this.#decodeText(text) : text);
  }

  #hasAmpersand(start: number, end: number): boolean {
    if (this.#nextAmpersand < start) {
      const found = this.#source.indexOf("&", start);
      this.#nextAmpersand = found === -1 ? this.#source.length : found;
    }
    return this.#nextAmpersand < end;
  }

  oncdata(start: number, end: number, closingLength: number): void {
    const text = this.#source.slice(start, end - closingLength);
    if (this.#builder.isInXml()) this.#builder.text(text);
    else this.#builder.comment(`<!--[CDATA[${text}]]-->`);
  }

  oncomment(start: number, end: number, closingLength: number): void {
    this.#builder.comment(`<!--${this.#source.slice(start, end - closingLength)}-->`);
  }

  onprocessinginstruction(start: number, end: number): void {
    this.#builder.comment(`<?${this.#source.slice(start, end)}?>`);
  }

  onend(): void {
    this.#builder.finish();
  }

  isInForeignContext(): boolean {
    return this.#builder.isInXml();
  }

  // The tokenizer requires these too.
  onattribend(): void {}
  onattribentity(): void {}
  ontextentity(): void {}
  ondeclaration(): void {}
}
