import type { AnyNode, Element } from "domhandler";
import { Parser, type Handler } from "htmlparser2";

/** htmlparser2 takes time quadratic in the depth, and no timer can fire while it works. */
const MAX_NESTING = 10_000;

/** A parsed page: the root of its tree, and the `href` of the first `<base>` that has one. */
export type Page = Element & { baseHref?: string };

/** Builds the tree from htmlparser2's events, in plain objects. Its own node classes are far slower to make. */
export function parsePage(text: string, mediaType: string): Page {
  const page = { type: "root", children: [] } as unknown as Page;
  const open: Element[] = [page];
  const handler: Partial<Handler> = {
    onopentag(name, attribs) {
      if (open.length > MAX_NESTING) throw new RangeError(`The page passes the nesting limit of ${MAX_NESTING}`);
      if (name === "base") page.baseHref ??= attribs.href;
      open.push(append({ type: "tag", name, attribs, children: [], parent: open.at(-1), prev: null, next: null }));
    },
    onclosetag: () => open.length > 1 && open.pop(),
    oncomment: (data) => append({ type: "comment", data, parent: open.at(-1), prev: null, next: null }),
    ontext(data) {
      // The parser gives `a &amp; b` in three pieces, which make one node.
      const last = open.at(-1)!.children.at(-1);
      if (last?.type === "text") last.data += data;
      else append({ type: "text", data, parent: open.at(-1), prev: null, next: null });
    },
  };
  const options = { xmlMode: /(?<!xhtml\+)xml$/.test(mediaType), recognizeSelfClosing: mediaType.endsWith("xml") };
  // HTML reads every line ending as "\n".
  new Parser(handler, { ...options, lowerCaseTags: true }).end(text.replace(/\r\n?/g, "\n"));
  return page;
}

/** Links a new node to its parent and its previous sibling. */
function append(fields: object): Element {
  const node = fields as Element;
  node.prev = node.parent!.children.at(-1) ?? null;
  if (node.prev) node.prev.next = node;
  node.parent!.children.push(node);
  return node;
}

/** The node after this one in document order, or null at the end of `root`. It needs no stack. */
export function nextNode(node: AnyNode, root: AnyNode): AnyNode | null {
  if ("children" in node && node.children.length > 0) return node.children[0]!;
  while (node !== root && !node.next) node = node.parent!;
  return node === root ? null : node.next;
}

/**
 * V8 keeps a substring as a view of the whole string, so one kept title would keep its whole page in
 * memory. Joining it to another string forces a copy.
 */
export const detach = (text: string): string => ` ${text}`.slice(1);
