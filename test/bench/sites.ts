// The sites to crawl: real manuals, and generated ones that stress the engine and not the parser.
import { basename, resolve } from "node:path";

export interface Shape {
  pages: number;
  /** Links on each page. */
  links: number;
  /** Bytes of each page, or as many more as its links need. */
  size: number;
  seed: number;
  /** Whether pages are told apart by their query strings, and not by their paths. */
  query: boolean;
}

export interface Manual {
  title: string;
  folder: string;
  howToGet: string;
}

export type Site = (Shape | Manual) & { slots: number; latency: number };

export const START_PATH = "/index.html";

const local = { slots: 16, latency: 0 };
const shape = { pages: 5000, links: 20, size: 2000, seed: 1, query: false };

function debianManual(title: string, debianPackage: string, setting: string): Site {
  const folder = process.env[setting] ?? `/usr/share/doc/${debianPackage}/html`;
  const howToGet = `run \`apt install ${debianPackage}\`, or set ${setting} to its folder`;
  return { ...local, title, folder, howToGet };
}

export const sites = {
  postgresql: debianManual("PostgreSQL 15 manual", "postgresql-doc-15", "POSTGRESQL_MANUAL"),
  python: debianManual("Python 3.11 manual", "python3.11-doc", "PYTHON_MANUAL"),
  generated: { ...local, ...shape },
  latency: { ...shape, pages: 2000, slots: 64, latency: 50 },
} satisfies Record<string, Site>;

export function folderSite(path: string): Site {
  const folder = resolve(process.env.INIT_CWD ?? ".", path);
  const howToGet = `give a folder that holds ${basename(START_PATH)}`;
  return { ...local, title: basename(folder), folder, howToGet };
}

export function titleOf(site: Site): string {
  const title =
    "folder" in site
      ? site.title
      : `${site.size / 1000} kB pages, ${site.links} ${site.query ? "query links" : "links"}`;
  return site.latency > 0 ? `${title}, ${site.latency} ms latency` : title;
}
