// The page behind the search form.
import { deburr } from "es-toolkit/string";
import { BOOKS, type Book } from "./books.ts";
import { escapeHtml, layout } from "./layout.ts";
import { bookEntry, bookList } from "./pages.ts";

/** So that "emile" finds Émile. */
const simplify = (text: string): string => deburr(text).toLowerCase();

/** The books whose title and author, between them, hold every word of the query. */
function find(query: string): Book[] {
  const words = simplify(query).split(/\s+/);
  return BOOKS.filter(({ title, author }) => {
    const text = simplify(`${title} ${author}`);
    return words.every((word) => text.includes(word));
  });
}

function summary(count: number, query: string): string {
  const quoted = `<q>${escapeHtml(query)}</q>`;
  if (query === "") return "Every book that we have. Type a title or an author to see fewer.";
  if (count === 0) return `No book matches ${quoted}. Try a word of its title, or its author.`;
  return count === 1 ? `1 book matches ${quoted}.` : `${count} books match ${quoted}.`;
}

export function searchPage(typed: string): string {
  const query = typed.trim();
  const entries = find(query).map((book) => bookEntry(book));
  const content = `<p class="lead">${summary(entries.length, query)}</p>\n${bookList(entries)}`;
  return layout("search", "Search", content, { query });
}
