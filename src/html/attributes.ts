// Most attributes of a page are never asked for. So the parser notes only where each stands in the
// source, and they become objects and strings when they are wanted.
import { decodeHTMLAttribute, decodeXML } from "entities/decode";
import { nameAt, type Name } from "#html/build/names";

/** A query sees a `name` in lower case. XML is written back with the page's own `spelling`. */
export type Attribute = { name: string; spelling: string; value: string };

/** The numbers of one tag's attributes. The end is the first number that is not among them. */
export type AttributeRange = { attributesStart: number; attributesEnd: number };

// An attribute is a row of four places in the source.
const NAME_START = 0;
const NAME_END = 1;
const VALUE_START = 2;
const VALUE_END = 3;
const COLUMNS = 4;
const ROWS_AT_FIRST = 256;

/** All the attributes of one page, numbered from 0 in the order in which it has them. */
export class AttributeTable {
  count = 0;
  readonly #source: string;
  readonly #decode: (value: string) => string;
  #places = new Int32Array(ROWS_AT_FIRST * COLUMNS);

  constructor(source: string, isXml: boolean) {
    this.#source = source;
    this.#decode = isXml ? decodeXML : decodeHTMLAttribute;
  }

  /** Adds an attribute, whose value is empty so far. */
  addName(start: number, end: number): void {
    const row = this.count * COLUMNS;
    if (row === this.#places.length) this.#grow();
    this.#places[row + NAME_START] = start;
    this.#places[row + NAME_END] = end;
    this.count += 1;
  }

  /** Gives the latest attribute its value. */
  addValue(start: number, end: number): void {
    const row = (this.count - 1) * COLUMNS;
    this.#places[row + VALUE_START] = start;
    this.#places[row + VALUE_END] = end;
  }

  /** The value of the first attribute in the range that has this lower-case name. */
  find({ attributesStart, attributesEnd }: AttributeRange, name: string): string | undefined {
    for (let number = attributesStart; number < attributesEnd; number += 1) {
      if (this.#nameOf(number).name === name) return this.#valueOf(number);
    }
    return undefined;
  }

  /** The attributes in the range that count: the first of each name. */
  distinct({ attributesStart, attributesEnd }: AttributeRange): Attribute[] {
    const byName = new Map<string, Attribute>();
    for (let number = attributesStart; number < attributesEnd; number += 1) {
      const { name, spelling } = this.#nameOf(number);
      if (!byName.has(name)) byName.set(name, { name, spelling, value: this.#valueOf(number) });
    }
    return [...byName.values()];
  }

  /** Adds the attributes in the range once more, at the end. */
  repeat({ attributesStart, attributesEnd }: AttributeRange): void {
    for (let number = attributesStart; number < attributesEnd; number += 1) {
      this.addName(this.#place(number, NAME_START), this.#place(number, NAME_END));
      this.addValue(this.#place(number, VALUE_START), this.#place(number, VALUE_END));
    }
  }

  #nameOf(number: number): Name {
    return nameAt(this.#source, this.#place(number, NAME_START), this.#place(number, NAME_END));
  }

  #valueOf(number: number): string {
    const value = this.#source.slice(
      this.#place(number, VALUE_START),
      this.#place(number, VALUE_END),
    );
    return value.includes("&") ? this.#decode(value) : value;
  }

  #place(number: number, column: number): number {
    return this.#places[number * COLUMNS + column] ?? 0;
  }

  #grow(): void {
    const larger = new Int32Array(this.#places.length * 2);
    larger.set(this.#places);
    this.#places = larger;
  }
}
