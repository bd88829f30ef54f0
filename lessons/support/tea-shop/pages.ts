// The HTML of Kettle & Crane. It leaves out end tags and quotes, as a browser allows.
import { pathOfTea, SHELVES, STOCK, type Stock } from "./stock.ts";

const TEAS_PER_PAGE = 3;

const escapeHtml = (text: string): string => text.replaceAll("&", "&amp;");

function priceOf(pence: number): string {
  if (pence < 100) return `${pence}p`;
  return `£${(pence / 100).toFixed(pence % 100 === 0 ? 0 : 2)}`;
}

function layout(content: string, charset = "utf-8"): string {
  const shelves = SHELVES.map((shelf) => `<li><a href="/teas/${shelf}/">${shelf} teas</a>`);
  return `<!doctype html>
<html lang=en>
<meta charset="${charset}">
<meta name=viewport content="width=device-width, initial-scale=1">
<title>Kettle &amp; Crane</title>
<link rel=stylesheet href="/style.css">
<h1>Kettle &amp; Crane</h1>
<ul id=menu>
${shelves.join("\n")}
</ul>
${content}
<hr>
<p><a href="/basket">Basket</a> | <a href="/teas/trade/">Trade customers</a>
`;
}

export function homePage(): string {
  return layout(`<p>Loose tea by post.
<p>Tea of the month: <A HREF="/teas/black/assam.html?from=home">Assam</A>`);
}

/** `sort` is "name" or "price". With any other, the teas come in the shop's own order. */
export function shelfPage(shelf: string, page: number, sort: string | null): string | undefined {
  const all = STOCK.filter((tea) => tea.shelf === shelf && !tea.isUnlisted);
  if (sort === "name") all.sort((one, other) => one.name.localeCompare(other.name));
  if (sort === "price") all.sort((one, other) => one.pence - other.pence);
  const teas = all.slice((page - 1) * TEAS_PER_PAGE, page * TEAS_PER_PAGE);
  if (page < 1 || teas.length === 0) return undefined;

  const entries = teas.map(
    (tea) => `<li><a href="${tea.oldSlug ?? tea.slug}.html">${escapeHtml(tea.name)}</a>`,
  );
  const sortPair = sort === "name" || sort === "price" ? `&amp;sort=${sort}` : "";
  const hasMore = page * TEAS_PER_PAGE < all.length;
  const more = hasMore ? `<p><a href="?page=${page + 1}${sortPair}">More teas</a>` : "";
  return layout(`<h2>Our ${shelf} teas</h2>
<p>Sort by <a href="?sort=name">name</a> or <a href="?sort=price">price</a>
<ol class=teas>
${entries.join("\n")}
</ol>
${more}`);
}

export function teaPage(tea: Stock): string {
  const oldPrice = tea.oldPence ? `<del>${priceOf(tea.oldPence)}</del> ` : "";
  const buy = `<a class=buy href="/basket?add=${tea.slug}">Add to basket</a>`;
  const grower = `<p><a href="http://growers.invalid${pathOfTea(tea)}">Meet the grower</a>\n`;
  const content = `<div class=product>
<h2>
  ${headingOf(tea)}
</h2>
<p class=cost>${oldPrice}${priceOf(tea.pence)}
<table class=facts>
${factsOf(tea)}
</table>
<ul class=notes>
${tea.notes.map((note) => `<li>${note}\n`).join("")}</ul>
<p>${tea.isSoldOut ? "Back soon" : buy}
${tea.hasGrower ? grower : ""}</div>
${recommendationOf(tea)}`;
  return layout(content, tea.isLegacy ? "windows-1252" : "utf-8");
}

function headingOf({ name, italics }: Stock): string {
  const heading = escapeHtml(name);
  return italics ? heading.replace(italics, `<em>${italics}</em>`) : heading;
}

function factsOf({ harvest, origin, grams }: Stock): string {
  const rows = [`<tr><th>Origin<td>${origin}`, `<tr><th>Weight<td>${grams} g`];
  if (harvest) rows.unshift(`<tr><th>Harvest<td>${harvest}`);
  return rows.join("\n");
}

function recommendationOf({ slug, goesWith }: Stock): string {
  const other = STOCK.find((tea) => tea.slug === goesWith);
  if (other === undefined) return "";
  return `<div class=related>
<h2>Goes well with</h2>
<a href="${pathOfTea(other)}?from=${slug}">${escapeHtml(other.name)}</a>
<span class=cost>${priceOf(other.pence)}</span>
</div>`;
}

export const notice = (text: string): string => layout(`<h2>${text}</h2>`);
