// What the contestants are asked to do: follow every link, and yield each page's URL and title.

export interface Job {
  title: string;
  /** A real manual. Without one, the pages are generated. */
  folder?: string;
  /** How many pages each generated host has. */
  pages?: number;
  slots: number;
  /** How many ms the server takes over a page. */
  latency?: number;
  queries?: typeof QUERIES;
  /** Many hosts, each to be sent a request every `delay` ms. The first takes `slowLatency` ms. */
  hosts?: { count: number; delay: number; slowLatency: number };
}

/** With the title and the rows, a dozen. Of `page` all matches are read, and of `row` the first. */
const QUERIES = {
  page: [
    "h1::text",
    "h2::text",
    "h3::attr(id)",
    "meta[name]::attr(content)",
    "img::attr(src)",
    "div.menu a::attr(href)",
    "pre::text",
  ],
  rows: "li",
  row: ["a::attr(href)", "a::text", "b::text"],
};

const DOCS = "/usr/share/doc";

export const JOBS: Record<string, Job> = {
  postgresql: { title: "PostgreSQL manual", folder: `${DOCS}/postgresql-doc-15/html`, slots: 16 },
  python: { title: "Python manual", folder: `${DOCS}/python3.11/html`, slots: 16 },
  sqlite: { title: "SQLite manual", folder: `${DOCS}/sqlite3`, slots: 16 },
  queries: {
    title: "The same, 12 queries a page",
    folder: `${DOCS}/sqlite3`,
    slots: 16,
    queries: QUERIES,
  },
  small: { title: "Small pages", pages: 5000, slots: 16 },
  latency: { title: "Small pages at 50 ms, 64 slots", pages: 2000, slots: 64, latency: 50 },
  hosts: {
    title: "50 hosts with a delay, one slow",
    pages: 21,
    slots: 16,
    hosts: { count: 50, delay: 500, slowLatency: 2000 },
  },
};

/** The least time that the delays allow: the slow host's first page, and then its others in turn. */
export function leastSeconds({ pages = 0, hosts }: Job): number | undefined {
  return hosts && (2 * hosts.slowLatency + (pages - 2) * hosts.delay) / 1000;
}
