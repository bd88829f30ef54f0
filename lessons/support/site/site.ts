// Lantern Books, the practice site: which reply each request gets. faults.ts lists what is wrong
// with it on purpose.
import { readFileSync } from "node:fs";
import "@exodus/bytes/encoding.js";
import { percentEncodeAfterEncoding } from "@exodus/bytes/whatwg.js";
import { createAccounts } from "./accounts.ts";
import { apiReply } from "./api.ts";
import { BOOKS } from "./books.ts";
import { catalogue } from "./catalogue.ts";
import { coverReply } from "./covers.ts";
import { faultsPage } from "./faults.ts";
import { withFlakyPage } from "./flaky.ts";
import { notice } from "./layout.ts";
import { aboutPage, bookPage, categoryPage, homePage, newsPage, reviewPage } from "./pages.ts";
import { file, html, redirect, type Reply, type Site } from "./reply.ts";
import { searchPage } from "./search.ts";
import { sitemapReply } from "./sitemaps.ts";

const ROBOTS = "User-agent: *\nDisallow: /staff\n";

const readAsset = (name: string): Buffer => readFileSync(new URL(name, import.meta.url));

function notFound(): Reply {
  return html(notice("Not found", "We have looked on every shelf, and it is not here."), 40, 404);
}

/** As on many older sites, only the page's own <meta> says that it is GBK. */
function gbk(text: string, latency: number): Reply {
  const body = Buffer.from(unescape(percentEncodeAfterEncoding("gbk", text, "%")), "latin1");
  return file("text/html", body, latency);
}

function bookReply(slug: string, cookies: string): Reply {
  if (slug === "twain") return redirect(301, "/book/roughing");
  if (slug === "opticks" && !cookies.includes("gloves=on")) {
    return redirect(302, "/book/opticks", { "set-cookie": "gloves=on; Path=/" });
  }
  const book = BOOKS.find((candidate) => candidate.slug === slug);
  if (!book) return notFound();
  const latency = slug === "dracula" ? 240 : 60 + 10 * (slug.length % 4);
  return slug === "xiyouji" ? gbk(bookPage(book, "gbk"), latency) : html(bookPage(book), latency);
}

/** Answers /book/…, /category/… and /review/…. */
function sectionReply({ pathname, searchParams }: URL, cookies: string): Reply | undefined {
  const [, section, name = "", ...rest] = pathname.split("/");
  // A link that was joined wrongly must not seem to work.
  if (rest.length > 0) return undefined;
  if (section === "book") return bookReply(name, cookies);
  if (section === "review" && /^[1-9]\d*$/.test(name)) return html(reviewPage(Number(name)), 50);
  if (section !== "category") return undefined;
  const page = categoryPage(name, Number(searchParams.get("page") ?? 1));
  return page === undefined ? undefined : html(page, 10 * name.length);
}

/** Answers the addresses that are one of a kind. */
function singleReply({ pathname, searchParams }: URL): Reply | undefined {
  switch (pathname) {
    case "/":
      return html(homePage(), 40);
    case "/news":
      return html(newsPage(), 50);
    case "/about":
      return html(aboutPage(), 40);
    case "/faults":
      return html(faultsPage(), 40);
    case "/search":
      return html(searchPage(searchParams.get("q") ?? ""), 40);
    case "/staff":
      return html(notice("Staff only", "Our robots.txt asks crawlers to stay out of here."), 40);
    case "/robots.txt":
      return file("text/plain", ROBOTS, 10);
    case "/catalogue.pdf":
      return file("application/pdf", catalogue(), 40);
    case "/style.css":
      return file("text/css; charset=utf-8", readAsset("style.css"), 10);
    // A browser asks for the second name when it shows a file that is not HTML.
    case "/lantern.svg":
    case "/favicon.ico":
      return file("image/svg+xml", readAsset("lantern.svg"), 10);
    default:
      return undefined;
  }
}

/** Each site has its own memory, of who is logged in and of who has met the flaky page. */
export function createSite(): Site {
  const accountReply = createAccounts();
  return withFlakyPage((url, headers, form) => {
    const cookies = headers.get("cookie") ?? "";
    return (
      singleReply(url) ??
      sectionReply(url, cookies) ??
      accountReply(url, cookies, form) ??
      apiReply(url) ??
      sitemapReply(url) ??
      coverReply(url) ??
      notFound()
    );
  });
}
