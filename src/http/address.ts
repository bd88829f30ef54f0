import { textOf, type Href } from "#http/href";
import { describe } from "#http/options";
import { isPlainUrl, trustOriginOf } from "#http/plain-url";
import { parseHttpUrl } from "#http/url";

/** Text such as `shop.test/books`, which lacks only a scheme. */
const BARE_HOST = /^(\S+@)?(localhost|[\w-]+(\.[\w-]+)+)(:\d+)?([/?#]|$)/;

/** Where a Request goes. A Request takes one as it is, so a URL need be parsed only once. */
export class Address {
  constructor(
    readonly url: string,
    /** The Authorization header that stands for the URL's `user:password@`, if it had one. */
    readonly login?: string,
  ) {}
}

/** Reads the URL that a user gave. Throws unless it is an absolute http(s) one. */
export function toAddress(given: string | URL | Address): Address {
  if (given instanceof Address) return given;
  const text = String(given).trim();
  if (isPlainUrl(text)) return new Address(text);

  const url = parseHttpUrl(text);
  if (url === undefined) throw new TypeError(explainRefusal(text));
  trustOriginOf(url);
  if (url.username === "" && url.password === "") return new Address(url.href);

  const credentials = unescape(`${url.username}:${url.password}`);
  url.username = "";
  url.password = "";
  return new Address(url.href, `Basic ${btoa(credentials)}`);
}

/** For a link that cannot be fetched, such as `mailto:`. Its Request is dropped and counted. */
export function deadEnd(href: Href | undefined): Address {
  const text = textOf(href) ?? "";
  const withoutLogin = text.trim().replace(/\/\/.*@/s, "//");
  // The prefix tells it from a real URL, however much `http://[` may look like one.
  const isMisleading = /^http/i.test(withoutLogin);
  return new Address(isMisleading ? `invalid:${withoutLogin}` : withoutLogin);
}

function explainRefusal(text: string): string {
  const guess = BARE_HOST.test(text) ? ` Did you mean ${describe(`https://${text}`)}?` : "";
  const problem = `${describe(text)} is no absolute http(s) URL.`;
  return `${problem}${guess} For a link, use response.follow().`;
}
