// Kettle & Crane, the shop of exercise 18, and two ways to reach it: over real HTTP, or directly on
// a virtual clock.
import { readFileSync } from "node:fs";
import { hostOnLoopback, hostOnVirtualClock, type VirtualSettings } from "../hosting.ts";
import type { Reply, Site } from "../site/reply.ts";
import { homePage, notice, shelfPage, teaPage } from "./pages.ts";
import { pathOfTea, STOCK } from "./stock.ts";

/** The shop's origin on the virtual clock. No socket is opened for it. */
export const SHOP = "http://kettle.test";

const ROBOTS = "User-agent: *\nDisallow: /teas/trade/\n";
/** How long each page takes on the virtual clock, in ms. */
const LATENCY = 50;

type UntimedReply = Omit<Reply, "latency">;

/** Only a page's own <meta> says what its encoding is. */
function html(text: string, status = 200, encoding: BufferEncoding = "utf8"): UntimedReply {
  return { status, headers: { "content-type": "text/html" }, body: Buffer.from(text, encoding) };
}

function replyTo({ pathname, searchParams }: URL): UntimedReply {
  if (pathname === "/") return html(homePage());
  if (pathname === "/basket") return html(notice("Your basket"));
  if (pathname === "/teas/trade/") return html(notice("Trade prices, by the chest"));
  if (pathname === "/robots.txt") {
    return { status: 200, headers: { "content-type": "text/plain" }, body: Buffer.from(ROBOTS) };
  }
  if (pathname === "/style.css") {
    const body = readFileSync(new URL("style.css", import.meta.url));
    return { status: 200, headers: { "content-type": "text/css" }, body };
  }
  if (pathname === "/favicon.ico") return { status: 204, headers: {}, body: Buffer.alloc(0) };
  for (const tea of STOCK) {
    const path = pathOfTea(tea);
    if (pathname === path) return html(teaPage(tea), 200, tea.isLegacy ? "latin1" : "utf8");
    if (tea.oldSlug && pathname === pathOfTea({ ...tea, slug: tea.oldSlug })) {
      return { status: 301, headers: { location: path }, body: Buffer.alloc(0) };
    }
  }
  const shelf = /^\/teas\/(\w+)\/$/.exec(pathname)?.[1] ?? "";
  const page = shelfPage(shelf, Number(searchParams.get("page") ?? 1), searchParams.get("sort"));
  return page ? html(page) : html(notice("No such page"), 404);
}

/** The shop, with each page taking `latency` ms. */
function createShop(latency: number): Site {
  return (url) => ({ ...replyTo(url), latency });
}

/** Serves the shop on loopback, and gives its origin. It never keeps a program from ending. */
export function serveShop(port = 0): Promise<string> {
  return hostOnLoopback(createShop(0), port);
}

/** The two settings that replace the network with the shop, and real time with a virtual clock. */
export function virtualShop(): VirtualSettings {
  return hostOnVirtualClock(createShop(LATENCY), SHOP);
}
