import escapeRegExp from "es-toolkit/compat/escapeRegExp";
import type { SelectorList } from "#html";
import { isInDomains, toHostnames, toList, type HttpResponse, type OneOrMany } from "#http";
import { readLinkOptions, type LinkOptions, type Patterns } from "#spiders/link-options";

export type Link = { url: string; text: string; nofollow: boolean };
type LinkFilter = (url: URL, text: string) => boolean;

/** Finds the links on a page that pass every filter. */
export class LinkExtractor {
  readonly #options: LinkOptions;
  readonly #isWanted: LinkFilter;

  constructor(given: Partial<LinkOptions> = {}) {
    // Passing `this` lets a replay look up these options later, to say why a link was left out.
    this.#options = readLinkOptions(given, this);
    this.#isWanted = createFilter(this.#options);
  }

  /** The wanted links in document order. With `unique`, only the first wanted one for each URL. */
  extractLinks(response: HttpResponse): Link[] {
    const attributeNames = toList(this.#options.attrs);
    const links: Link[] = [];
    const taken = new Set<string>();
    for (const element of this.#findElements(response)) {
      for (const name of attributeNames) {
        const href = element.attribute(name);
        if (href === undefined) continue;
        const url = response.resolve(href);
        if (url === undefined || taken.has(url.href)) continue;
        const text = element.text;
        if (!this.#isWanted(url, text)) continue;

        const nofollow = hasNofollow(element.attribute("rel"));
        links.push({ url: url.href, text, nofollow });
        if (this.#options.unique) taken.add(url.href);
      }
    }
    return links;
  }

  /** The elements with one of the `tags`, inside `restrictCss` if that is given. */
  #findElements(response: HttpResponse): SelectorList {
    const regions = toList(this.#options.restrictCss).join(", ");
    const tags = toList(this.#options.tags).join(", ");
    return regions === "" ? response.css(tags) : response.css(regions).css(tags);
  }
}

/** `rel` is a list of words. HTML puts spaces between them, and some pages put commas. */
function hasNofollow(rel: string | undefined): boolean {
  if (rel === undefined) return false;
  const words = rel.toLowerCase().split(/[\s,]+/);
  return words.includes("nofollow");
}

/** Gives a test of one link. Each allow list that is not empty must match, and no deny list may. */
function createFilter(options: LinkOptions): LinkFilter {
  const allow = toPatterns(options.allow);
  const deny = toPatterns(options.deny);
  const allowTexts = toPatterns(options.restrictText);
  const allowDomains = toHostnames(options.allowDomains);
  const denyDomains = toHostnames(options.denyDomains);
  const denyPaths = toEndingPatterns(options.denyExtensions);

  return (url, text) => {
    if (allow.length > 0 && !matchesAny(url.href, allow)) return false;
    if (allowTexts.length > 0 && !matchesAny(text, allowTexts)) return false;
    if (allowDomains.length > 0 && !isInDomains(url.hostname, allowDomains)) return false;
    if (matchesAny(url.href, deny)) return false;
    if (isInDomains(url.hostname, denyDomains)) return false;
    return !matchesAny(url.pathname, denyPaths);
  };
}

function toPatterns(patterns: Patterns): RegExp[] {
  return toList(patterns).map((pattern) => new RegExp(pattern));
}

/** One pattern for all the extensions, which is quicker than a hundred tests. */
function toEndingPatterns(extensions: OneOrMany): RegExp[] {
  const names = toList(extensions).map((extension) => extension.replace(/^\./, ""));
  if (names.length === 0) return [];
  const anyName = names.map((name) => escapeRegExp(name)).join("|");
  return [new RegExp(`\\.(${anyName})$`, "i")];
}

/** `search` always starts at the start. With a `g` flag, `test` would go on from its last match. */
function matchesAny(text: string, patterns: RegExp[]): boolean {
  return patterns.some((pattern) => text.search(pattern) >= 0);
}
