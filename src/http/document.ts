import { DomHandler, hasChildren, type AnyNode } from "domhandler";
import { Parser } from "htmlparser2";

/** htmlparser2 takes time quadratic in the depth, and no timer can fire while it works. */
const MAX_NESTING = 10_000;

/** A parsed page: its tree is `root`. It notes, as the tree grows, what would take a second walk. */
export class Page extends DomHandler {
  /** The `href` of the first `<base>` that has one. */
  baseHref?: string;

  constructor(text: string, mediaType: string) {
    super();
    const options = { xmlMode: /(?<!xhtml\+)xml$/.test(mediaType), recognizeSelfClosing: mediaType.endsWith("xml") };
    // HTML reads every line ending as "\n".
    new Parser(this, { ...options, lowerCaseTags: true }).end(text.replace(/\r\n?/g, "\n"));
  }

  override onopentag(name: string, attributes: Record<string, string>): void {
    if (this.tagStack.length > MAX_NESTING) throw new RangeError(`Nesting passes the limit of ${MAX_NESTING} elements`);
    if (name === "base") this.baseHref ??= attributes.href;
    super.onopentag(name, attributes);
  }

  /** Makes no node of CDATA, so that its content is plain text. */
  override oncdatastart(): void {}
}

/** The node after this one in document order, or null at the end of `root`. It needs no stack. */
export function nextNode(node: AnyNode, root: AnyNode): AnyNode | null {
  if (hasChildren(node) && node.firstChild) return node.firstChild;
  while (node !== root && !node.next) node = node.parent!;
  return node === root ? null : node.next;
}

/**
 * V8 keeps a substring as a view of the whole string, so one kept title would keep its whole page in
 * memory. Joining it to another string forces a copy.
 */
export const detach = (text: string): string => ` ${text}`.slice(1);
