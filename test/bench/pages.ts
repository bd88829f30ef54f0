// Loads or makes every page of a site, keyed by its path.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Job } from "./jobs.ts";

type Page = [path: string, body: Buffer];

const LINKS = 20;
const FILLER = "<p>A crawler spends its day <em>waiting</em> for other people's servers.</p>";

function readPages(folder: string): Page[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.html?$/.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .map((file) => [`/${relative(folder, file)}`, readFileSync(file)]);
}

/** Pages of 2 kB. Their links reach every page, and nineteen in twenty are duplicates. */
function generatePages(count: number): Page[] {
  const pathOf = (page: number) => (page ? `/section-${page % 50}/${page}.html` : "/index.html");
  function render(page: number) {
    const targets = Array.from({ length: LINKS }, (_, index) => (page * LINKS + index + 1) % count);
    const links = targets.map(
      (target) => `<li><a href="${pathOf(target)}">Page ${target}</a></li>`,
    );
    const body = `<h1>Page ${page}</h1><ul>${links.join("")}</ul>${FILLER.repeat(10)}`;
    return `<!doctype html><html><head><title>Page ${page}</title></head><body>${body}</body></html>`;
  }
  return Array.from({ length: count }, (_, page) => [pathOf(page), Buffer.from(render(page))]);
}

export const pagesOf = ({ folder, pages = 0 }: Job) =>
  new Map(folder ? readPages(folder) : generatePages(pages));
