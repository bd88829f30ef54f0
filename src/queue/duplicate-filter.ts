import { hash } from "node:crypto";
import { normalizeEscapes, withoutFragment, type Request } from "#http";

/** Where the filter keeps what it has seen. A `Set` will do. */
export interface Seen {
  has(key: string): boolean;
  add(key: string): unknown;
}

/** Remembers what has been asked for, which is what lets a crawl of linked pages end. */
export class DuplicateFilter {
  readonly #seen: Seen;

  constructor(seen: Seen = new Set()) {
    this.#seen = seen;
  }

  /**
   * True if a request with this fingerprint came before. It also records this one. A `dontFilter`
   * request is never a duplicate itself, but makes duplicates of those that come after it.
   */
  isDuplicate(request: Request): boolean {
    const key = fingerprint(request);
    if (this.#seen.has(key)) return !request.dontFilter;
    this.#seen.add(key);
    return false;
  }
}

/** A key that two requests share exactly when their method, canonical URL and body are the same. */
export function fingerprint({ method, url, body }: Request): string {
  // Nearly every request is a GET, and needs no more than its URL.
  if (method === "GET") return canonicalUrl(url);
  const bodyHash = hash("sha256", body ?? "");
  return `${method} ${canonicalUrl(url)} ${bodyHash}`;
}

/** One spelling for each page: no fragment, a canonical path, and canonical pairs in sorted order. */
function canonicalUrl(url: string): string {
  const page = withoutFragment(url);
  const hasOneSpelling = !/[?%]/.test(page);
  if (hasOneSpelling) return page;

  const [path = "", ...afterQuestionMark] = page.split("?");
  const query = afterQuestionMark.join("?");
  const pairs = query.split("&").filter((pair) => pair !== "");
  if (pairs.length === 0) return canonicalPath(path);
  const sortedPairs = pairs.map(canonicalPair).sort();
  return `${canonicalPath(path)}?${sortedPairs.join("&")}`;
}

// An escape such as %7E means the same as its character. That holds for all printable ASCII, from
// "!" to "~", except the separators: "%2F" is not "/". So each pattern matches a character that is
// safe to unescape, and lists its separators in `(?![…])`.
const PLAIN_IN_PATH = /(?![/?#%])[!-~]/;
const PLAIN_IN_NAME = /(?![=&+#%])[!-~]/;
const PLAIN_IN_VALUE = /(?![&+#%])[!-~]/;

/** For all that comes before the "?". */
function canonicalPath(path: string): string {
  return normalizeEscapes(path, PLAIN_IN_PATH);
}

/** For one `name=value`. URLSearchParams would make two values that are not UTF-8 look equal. */
function canonicalPair(pair: string): string {
  const [name = "", ...afterEquals] = pair.replaceAll("+", "%20").split("=");
  const value = afterEquals.join("=");
  return `${normalizeEscapes(name, PLAIN_IN_NAME)}=${normalizeEscapes(value, PLAIN_IN_VALUE)}`;
}
