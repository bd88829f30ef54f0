import type { DropCause } from "#engine/events";
import { hostnameOf, isInDomains, toHostnames, type Request } from "#http";
import type { Seen } from "#queue/duplicate-filter";
import { VisitFilter, type Marks } from "#queue/visit-filter";
import type { Spider } from "#spiders";

/** Few servers take a longer URL, and a page that links to its own URL plus a bit never ends. */
const LONGEST_URL = 8192;

/**
 * What every request passes on its way into the queue. These checks are no spider middleware,
 * because redirects and start requests, which no callback gave, must pass them too.
 */
export function buildScreen(
  spider: Spider,
  seen: Seen,
  unfinished?: Marks,
): (request: Request) => DropCause | undefined {
  // This throws now if one is bad. They are read at the first request, as `opened()` may set them.
  toHostnames(spider.allowedDomains);
  let domains: string[] | undefined;
  const filter = new VisitFilter(spider, seen, unfinished);

  function isOffsite({ url, dontFilter }: Request): boolean {
    domains ??= toHostnames(spider.allowedDomains);
    if (dontFilter || domains.length === 0) return false;
    return !isInDomains(hostnameOf(url), domains);
  }

  return (request) => {
    if (!request.url.startsWith("http")) return "notHttp";
    if (request.url.length > LONGEST_URL) return "urlLength";
    if (filter.isDuplicate(request)) return "duplicate";
    if (isOffsite(request)) return "offsite";
    return undefined;
  };
}
