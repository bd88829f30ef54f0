// One book's page fails, and works when it is asked for again. A retry looks just like a first try,
// so the site has to remember whom it has turned away.
import type { Headers } from "node-fetch";
import { notice } from "./layout.ts";
import { html, type Site } from "./reply.ts";

const FLAKY_PATH = "/book/candle";
/** What a crawl asks for before it can know of the flaky page. */
const WAYS_IN = new Set(["/robots.txt", "/", "/category/science", "/sitemap.xml"]);

/** Not told apart by User-Agent, since a spider may copy a browser's, or change it for each try. */
type Visitor = "browser" | "program";

/** A browser says in this header what it will do with the reply. */
const visitorOf = (headers: Headers): Visitor =>
  headers.has("sec-fetch-dest") ? "browser" : "program";

/** A request with a Referer has followed a link, so its crawl is already under way. */
function startsCrawl({ pathname, search }: URL, headers: Headers): boolean {
  return WAYS_IN.has(pathname + search) && !headers.has("referer");
}

/** The site, with a page that fails at the first try of each crawl, whatever came before it. */
export function withFlakyPage(site: Site): Site {
  const turnedAway = new Set<Visitor>();
  return (url, headers, form) => {
    const visitor = visitorOf(headers);
    if (startsCrawl(url, headers)) turnedAway.delete(visitor);
    if (url.pathname !== FLAKY_PATH) return site(url, headers, form);
    if (turnedAway.has(visitor)) {
      turnedAway.delete(visitor);
      return site(url, headers, form);
    }
    turnedAway.add(visitor);
    const message = "The candle has gone out, as it does at every first try. Reload to light it.";
    return html(notice("Try again", message), 30, 503);
  };
}
