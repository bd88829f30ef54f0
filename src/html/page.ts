import { HtmlBuilder } from "#html/build/html-builder";
import { readTokens } from "#html/build/tokens";
import { XmlBuilder } from "#html/build/xml-builder";
import { detach } from "#html/detach";
import { Selector, type SelectorList } from "#html/selector";
import { Tree, type Syntax } from "#html/tree";

/** A parsed page. Nothing changes it once it is built. */
export interface Page {
  css(query: string): SelectorList;
  /** The `href` of the first `<base>` that has one, as it is written. */
  readonly baseHref: string | undefined;
}

/** Any text gives a page, however untidy. Only nesting past the limit throws, with a RangeError. */
export function parsePage(text: string, syntax: Syntax): Page {
  const tree = new Tree(text, syntax);
  const builder = syntax === "html" ? new HtmlBuilder(tree) : new XmlBuilder(tree, syntax);
  readTokens(tree, builder);
  tree.finish();

  const whole = new Selector(tree.root);
  return { css: (query) => whole.css(query), baseHref: baseHrefOf(tree) };
}

function baseHrefOf(tree: Tree): string | undefined {
  for (const base of tree.elementsNamed("base")) {
    const href = base.attribute("href");
    if (href !== undefined) return detach(href);
  }
  return undefined;
}
