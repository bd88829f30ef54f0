// What every page of Lantern Books has around its content.
import { escapeUTF8 as escapeHtml } from "entities/escape";

export { escapeHtml };

export interface Extras {
  /** A link to the page between the home page and this one. */
  parent?: string;
  /** More markup for the <head>. */
  head?: string;
  charset?: string;
  /** What the search box holds. */
  query?: string;
}

export const link = (href: string, text: string): string =>
  `<a href="${href}">${escapeHtml(text)}</a>`;

/**
 * The lessons print and follow a page's links, so the frame has none but its breadcrumbs. The rest
 * are on the home page. Without `accept-charset`, the page in GBK would send its search in GBK.
 */
function frame(title: string, crumbs: string[], main: string, extras: Extras): string {
  const { head = "", charset = "utf-8", query = "" } = extras;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="${charset}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)} | Lantern Books</title>
<link rel="stylesheet" href="/style.css">
<link rel="icon" href="/lantern.svg">
${head}</head>
<body>
<header>
<nav class="breadcrumbs">${[link("/", "Lantern Books"), ...crumbs].join(" ")}</nav>
<form id="search" role="search" action="/search" accept-charset="utf-8">
<input type="search" name="q" value="${escapeHtml(query)}" aria-label="Title or author" placeholder="Title or author">
<button>Search</button>
</form>
</header>
${main}
</body>
</html>
`;
}

/** `kind` is the id of the page's <main>. */
function mainOf(kind: string, title: string, content: string): string {
  return `<main id="${kind}-page">\n<h1>${escapeHtml(title)}</h1>\n${content}\n</main>`;
}

export function homeLayout(title: string, content: string, footer: string): string {
  return frame(title, [], `${mainOf("home", title, content)}\n${footer}`, {});
}

export function layout(kind: string, title: string, content: string, extras: Extras = {}): string {
  const here = `<span aria-current="page">${escapeHtml(title)}</span>`;
  const crumbs = extras.parent === undefined ? [here] : [extras.parent, here];
  return frame(title, crumbs, mainOf(kind, title, content), extras);
}

/** A page that has one thing to say. `message` is HTML. */
export const notice = (title: string, message: string): string =>
  layout("notice", title, `<p class="lead">${message}</p>`);
