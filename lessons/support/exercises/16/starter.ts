// The private state and the helper functions are yours to design. These are there to help:
// - toList(value) gives a list, whether the option was one value or a list.
// - toHostnames(domains) gives a list of clean host names: "https://Shop.test/" becomes "shop.test".
// - isInDomains(hostname, hostnames) is true for one of those hosts, or a subdomain of one.
// - response.resolve(href) gives a URL object, or undefined if that would not be http or https.
// - element.attribute(name) gives a string or undefined, and element.text all the text inside.
import { isInDomains, toHostnames, toList, type HttpResponse } from "#http";
import { readLinkOptions, type LinkOptions, type Patterns } from "#spiders/link-options";

export type Link = { url: string; text: string; nofollow: boolean };

/** Finds the links on a page that pass every filter. One extractor serves many pages. */
export class LinkExtractor {
  constructor(given: Partial<LinkOptions> = {}) {
    // This has every option: the ones that were given, and the defaults of the rest.
    const options: LinkOptions = readLinkOptions(given, this);
    throw new Error("TODO: write constructor");
  }

  /** The wanted links, in the order in which they stand on the page. Each `url` is absolute. */
  extractLinks(response: HttpResponse): Link[] {
    throw new Error("TODO: write extractLinks");
  }
}
