// Who takes part, and the command that starts each. Its last argument will be the task, as JSON.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { inBench } from "./measure.ts";

export interface Contestant {
  /** Gets it ready, and gives its version. */
  prepare(): string;
  command: string[];
  /** Whether it can keep a delay for each host. Crawlee's own applies only to domain names. */
  keepsDelays?: boolean;
}

const node = process.execPath;
const scrapy = process.env.SCRAPY ?? "scrapy";
const versionIn = (folder: string) =>
  JSON.parse(readFileSync(inBench(`${folder}/package.json`), "utf8")).version;

function installCrawlee() {
  const installed = "contestants/crawlee/node_modules/@crawlee/cheerio";
  if (!existsSync(inBench(installed))) {
    const install = ["install", "--no-package-lock", "--ignore-scripts"];
    execFileSync("npm", install, { cwd: inBench("contestants/crawlee"), stdio: ["ignore", 2, 2] });
  }
  return versionIn(installed);
}

function findScrapy() {
  try {
    return execFileSync(scrapy, ["version"], { encoding: "utf8" }).trim().replace("Scrapy ", "");
  } catch {
    throw new Error("Scrapy is missing. Install it, or set SCRAPY to its command.");
  }
}

export const CONTESTANTS: Record<string, Contestant> = {
  ours: {
    prepare: () => versionIn("../.."),
    command: [node, inBench("contestants/ours.js")],
    keepsDelays: true,
  },
  scrapy: {
    prepare: findScrapy,
    command: [
      "sh",
      "-c",
      'TASK="$2" exec "$0" runspider "$1"',
      scrapy,
      inBench("contestants/spider.py"),
    ],
    keepsDelays: true,
  },
  crawlee: { prepare: installCrawlee, command: [node, inBench("contestants/crawlee/crawl.js")] },
  bare: { prepare: () => versionIn("../.."), command: [node, inBench("contestants/bare.js")] },
};
