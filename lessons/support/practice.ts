// Two ways to reach the practice site: over real HTTP, or directly on a virtual clock.
import { hostOnLoopback, hostOnVirtualClock, type VirtualSettings } from "./hosting.ts";
import { createSite } from "./site/site.ts";

/** Serves the site on loopback, and gives its origin. It never keeps a program from ending. */
export function serveSite(port = 0): Promise<string> {
  return hostOnLoopback(createSite(), port);
}

/** The site's origin on the virtual clock. No socket is opened for it. */
export const SITE = "http://books.test";

/** The two settings that replace the network with the site, and real time with a clock that jumps. */
export function virtualSite(): VirtualSettings {
  return hostOnVirtualClock(createSite(), SITE);
}

/** A URL without its origin, whose port differs from run to run. */
export const pathOf = (url: string): string =>
  url.replace(/^http:\/\/(books\.test|127\.0\.0\.1:\d+)/, "");
