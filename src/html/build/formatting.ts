import type { OpenElements } from "#html/build/open-elements";
import { BLOCK, WALL } from "#html/build/rules";
import { Element } from "#html/tree";

/** With more blocks than this inside, the element stays open. The limit keeps the work linear. */
const MOST_BLOCKS = 8;

/**
 * Ends a formatting element, such as `<b>` or `<a>`. A block that is open inside it goes on, so the
 * two change places: `<b><p>one</b>two` becomes `<p><b>one</b>two`.
 */
export function endFormatting(open: OpenElements, name: string): void {
  const depth = open.find({ ends: name, stopsAt: WALL });
  if (depth === undefined) return;
  const blocks = open.lastInside(depth, BLOCK, MOST_BLOCKS + 1);
  if (blocks.length > MOST_BLOCKS) return;

  let formatting = open.at(depth);
  open.endFrom(depth);
  // An open element is always the last child of its parent.
  for (const block of blocks) block.parent?.removeLastChild();

  for (const block of blocks) {
    dropIfBlank(formatting);
    open.current.append(block);
    open.resume(block);
    formatting = wrapChildren(block, formatting);
  }
}

/** Puts a copy of the formatting element around all that the block holds, and gives the copy. */
function wrapChildren(block: Element, formatting: Element): Element {
  const copy = new Element(block.tree, formatting);
  for (const child of block.children) copy.append(child);
  block.lastChild = undefined;
  block.append(copy);
  return copy;
}

/** A link that has lost all of its content to its copy would be found twice, once with no text. */
function dropIfBlank(formatting: Element): void {
  let space = "";
  for (const child of formatting.children) {
    if (child.kind !== "text" || child.data.trim() !== "") return;
    space += child.data;
  }
  formatting.parent?.removeLastChild();
  formatting.parent?.appendText(space);
}
