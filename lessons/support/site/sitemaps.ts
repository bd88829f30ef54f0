// The sitemap: a page for people, and for programs an index of two files, one of them gzipped.
import { gzipSync } from "node:zlib";
import { BOOKS, booksOn, CATEGORIES, pathOfBook, shelfName } from "./books.ts";
import { layout, link } from "./layout.ts";
import { file, html, type Reply } from "./reply.ts";

const PAGES_MAP = "/sitemaps/pages.xml";
const BOOKS_MAP = "/sitemaps/books.xml.gz";

/** Titles by path. */
const PAGES = {
  "/": "Home",
  "/news": "News",
  "/about": "About us",
  "/covers": "Covers",
  "/search": "Search",
  "/login": "Log in",
  "/faults": "Deliberate faults",
};
const FILES = ["/sitemap.xml", "/robots.txt", "/api/books", "/catalogue.pdf"];

const pathOfShelf = (category: string): string => `/category/${category}`;

function section(heading: string, links: string[]): string {
  const entries = links.map((entry) => `<li>${entry}</li>`);
  return `<section>\n<h2>${heading}</h2>\n<ul>\n${entries.join("\n")}\n</ul>\n</section>`;
}

function shelfSection(category: string): string {
  const books = booksOn(category).map((book) => link(pathOfBook(book), book.title));
  return section(link(pathOfShelf(category), shelfName(category)), books);
}

function sitemapPage(): string {
  const pages = Object.entries(PAGES).map(([path, title]) => link(path, title));
  const files = FILES.map((path) => link(path, path));
  const shelves = CATEGORIES.map(shelfSection);
  const sections = [...shelves, section("Pages", pages), section("Files", files)];
  return layout("sitemap", "Sitemap", `<div class="columns">\n${sections.join("\n")}\n</div>`);
}

function listing(root: string, entry: string, paths: string[], origin: string): string {
  const entries = paths.map((path) => `<${entry}><loc>${origin}${path}</loc></${entry}>`);
  return `<?xml version="1.0" encoding="UTF-8"?>
<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
${entries.join("\n")}
</${root}>
`;
}

/** Answers /sitemap, and /sitemap.xml with the files that it lists. */
export function sitemapReply({ pathname, origin }: URL): Reply | undefined {
  if (pathname === "/sitemap") return html(sitemapPage(), 40);
  if (pathname === "/sitemap.xml") {
    const index = listing("sitemapindex", "sitemap", [PAGES_MAP, BOOKS_MAP], origin);
    return file("application/xml", index, 30);
  }
  if (pathname === PAGES_MAP) {
    const paths = [...Object.keys(PAGES), ...CATEGORIES.map(pathOfShelf)];
    return file("application/xml", listing("urlset", "url", paths, origin), 30);
  }
  if (pathname === BOOKS_MAP) {
    const books = listing("urlset", "url", BOOKS.map(pathOfBook), origin);
    return file("application/gzip", gzipSync(books), 30);
  }
  return undefined;
}
