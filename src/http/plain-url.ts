// A link's URL is parsed when the link is found on its page, and then goes to `new Request` as a
// string. Most are so plain that one can see, much sooner, that parsing would not change them.

/** No character that the parser escapes, and no segment such as `..` or `%2e` that it removes. */
const PLAIN_AFTER_ORIGIN = /^(\/(?!\.)[\w.~+,=-]*)+(\?[\w.~+,=&%/-]*)?(#[\w.~%:/-]*)?$/;
/** A longer URL is left to the parser, since a pattern's stack has its limits. */
const LONGEST = 2000;

/** A host name has too many spellings to judge by eye, so only one from the parser is trusted. */
let trustedOrigin: string | undefined;

/** Takes an http(s) URL. The next few that a crawl meets are likely to share its origin. */
export function trustOriginOf(url: URL): void {
  trustedOrigin = url.origin;
}

/** If true, it is an http(s) URL with no login, as the parser would write it. False says nothing. */
export function isPlainUrl(text: string): boolean {
  if (trustedOrigin === undefined || text.length > LONGEST) return false;
  return (
    text.startsWith(trustedOrigin) && PLAIN_AFTER_ORIGIN.test(text.slice(trustedOrigin.length))
  );
}
