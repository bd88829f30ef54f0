// The HTML of Lantern Books. Spiders depend on its class names, and the lessons count its links.
import { BLURBS } from "./blurbs.ts";
import { BOOKS, booksOn, CATEGORIES, pathOfBook, shelfName, type Book } from "./books.ts";
import { coverImage } from "./covers.ts";
import { escapeHtml, homeLayout, layout, link } from "./layout.ts";

const BOOKS_PER_PAGE = 4;
const COVERS_PER_SHELF = 3;

/** This one has been sold, and its shelf has not been told. */
const STALE_ENTRY = `<li class="book"><a href="/book/eothen">Eothen</a></li>`;

const FOOTER = `<footer>
<section>
<h2>The shop</h2>
<a href="/news">News</a>
<a href="/about">About us</a>
<a href="/covers">Covers</a>
</section>
<section>
<h2>Behind the counter</h2>
<a href="/login">Log in</a>
<a href="/staff">Staff only</a>
</section>
<section>
<h2>For spiders</h2>
<a href="/faults">Deliberate faults</a>
<a href="/sitemap">Sitemap</a>
</section>
</footer>`;

const pounds = (price: number): string => `&pound;${price.toFixed(2)}`;

function shelfCard(category: string): string {
  const books = booksOn(category);
  const covers = books.slice(0, COVERS_PER_SHELF).map(coverImage);
  return `<li>
<div class="display" aria-hidden="true">
${covers.join("\n")}
</div>
${link(`/category/${category}`, shelfName(category))}
<small class="count">${books.length} books</small>
</li>`;
}

export function homePage(): string {
  const content = `<p class="lead">${BOOKS.length} old books on ${CATEGORIES.length} shelves, in a shop that was built to be crawled. Browse as you like, and inspect anything.</p>
<ul class="categories">
${CATEGORIES.map(shelfCard).join("\n")}
</ul>`;
  return homeLayout("Second-hand books", content, FOOTER);
}

/** A book as a shelf or a search lists it. */
export function bookEntry(book: Book, href = pathOfBook(book)): string {
  const badge = book.copies === 0 ? ` <em class="badge">Sold out</em>` : "";
  return `<li class="book" data-copies="${book.copies}">
${coverImage(book)}
${link(href, book.title)}
<small class="by">${escapeHtml(book.author)}</small>
<span class="price">${pounds(book.price)}</span>${badge}
</li>`;
}

export const bookList = (entries: string[]): string =>
  `<ul class="books">\n${entries.join("\n")}\n</ul>`;

/** Roughing It has moved, and its shelf still has the old address. */
function shelfEntry(book: Book): string {
  return book.slug === "roughing" ? bookEntry(book, "/book/twain") : bookEntry(book);
}

/** Every shelf has two pages. */
export function categoryPage(category: string, page: number): string | undefined {
  if (!CATEGORIES.includes(category) || (page !== 1 && page !== 2)) return undefined;
  const books = booksOn(category).slice((page - 1) * BOOKS_PER_PAGE, page * BOOKS_PER_PAGE);
  const entries = books.map(shelfEntry);
  if (category === "travel" && page === 2) entries.push(STALE_ENTRY);
  const turn =
    page === 1
      ? `<a class="next" href="?page=2">Next page</a>`
      : `<a class="previous" href="/category/${category}">Previous page</a>`;
  const pager = `<p class="pager"><small class="place">Page ${page} of 2</small> ${turn}</p>`;
  return layout("shelf", shelfName(category), `${bookList(entries)}\n${pager}`);
}

/** The facts again, in the form that shops offer to search engines. */
function structuredData({ title, author, price, copies }: Book): string {
  const availability = `https://schema.org/${copies === 0 ? "SoldOut" : "InStock"}`;
  const data = {
    "@context": "https://schema.org",
    "@type": "Book",
    name: title,
    author: { "@type": "Person", name: author },
    offers: { "@type": "Offer", price, priceCurrency: "GBP", availability },
  };
  return `<script type="application/ld+json">${JSON.stringify(data)}</script>\n`;
}

export function bookPage(book: Book, charset = "utf-8"): string {
  const { slug, title, author, category, year, price, copies } = book;
  const stock = copies === 0 ? "Sold out" : `<b>${copies}</b> in stock`;
  const content = `<p class="byline">by <span class="author">${escapeHtml(author)}</span></p>
${coverImage(book)}
<p class="price">${pounds(price)}</p>
<p class="stock">Availability: ${stock}.</p>
<p class="blurb">${BLURBS[slug]}</p>
<table class="details" id="details">
<tr><th>First published</th><td class="year">${year}</td></tr>
<tr><th>Shelf</th><td><a class="category" href="/category/${category}">${shelfName(category)}</a></td></tr>
</table>`;
  const parent = link(`/category/${category}`, shelfName(category));
  return layout("book", title, content, { parent, charset, head: structuredData(book) });
}

export function newsPage(): string {
  const content = `<article>
<p>Back on the shelves: <a href="emma">Emma</a> and <a href="origin#details">the <i>Origin</i></a>.</p>
<p>Did we mention <a href="emma">Austen</a>?</p>
</article>
<aside>
<a href="/catalogue.pdf">Printed catalogue</a>
<a href="mailto:shop@books.test">Write to us</a>
<a href="http://binders.invalid/" rel="nofollow">Our bookbinder</a>
</aside>`;
  return layout("news", "News", content, { head: `<base href="/book/">\n` });
}

export function aboutPage(): string {
  const content = `<p class="lead">One room, one lamp and a ladder. We post anywhere.</p>
<h2>Visit</h2>
<dl>
<dt>Address</dt>
<dd>12 Wick Lane<br>Ludlow</dd>
<dt>Open</dt>
<dd>Tuesday to <b>Saturday</b></dd>
</dl>
<h2>Postage</h2>
<table class="postage">
<tr><th>Britain</th><td>&pound;2.80</td></tr>
<tr><th>Elsewhere</th><td>&pound;7.50</td></tr>
</table>`;
  return layout("about", "About us", content);
}

export const reviewPage = (number: number): string =>
  layout("review", `Review ${number}`, `<p class="lead">A slow read, and worth it.</p>`);
