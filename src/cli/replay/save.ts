import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { prepareFile } from "#cli/files";
import { Recorder } from "#cli/replay/record/recorder";
import type { Recording } from "#cli/replay/recording";
import type { Engine } from "#engine/engine";

const SIGNATURE = 'content="CrazyScrapy replay"';

/** Listens to an Engine from now on. The function that it gives writes the page at `path`. */
export function recordReplay(engine: Engine, path: string): () => void {
  prepareReplay(path);
  const emptyPage = buildEmptyPage();
  const recorder = new Recorder(engine);
  return () => writeFileSync(path, fillPage(emptyPage, recorder.finish()));
}

/** Throws now if a replay may not be written at `path`, or could not be. */
export function prepareReplay(path: string): void {
  if (!/\.html?$/i.test(path)) {
    throw new Error(`A replay is a web page. End the name ${path} in .html.`);
  }
  if (existsSync(path) && !isReplay(path)) {
    throw new Error(`${path} exists, and is no replay. Choose another name.`);
  }
  prepareFile(path);
}

function isReplay(path: string): boolean {
  return statSync(path).isFile() && readFileSync(path).includes(SIGNATURE);
}

/** The markup, the style and the script in one. The script waits for the recording that follows. */
export function buildEmptyPage(): string {
  const main = import.meta.resolve("#cli/replay/page/main");
  const markup = readFileSync(new URL("page.html", main), "utf8");
  const style = bundle(new URL("page.css", main));
  const script = bundle(new URL(main));
  return `${markup}<style>${style}</style>\n<script type="module">${script}</script>\n`;
}

function bundle(entry: URL): string {
  const { outputFiles } = buildSync({
    entryPoints: [fileURLToPath(entry)],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2023",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** Crawled text is only data, in which no tag can open or close. */
export function fillPage(emptyPage: string, recording: Recording): string {
  const data = JSON.stringify(recording).replaceAll("<", "\\u003c");
  return `${emptyPage}<script type="application/json" id="recording">${data}</script>\n`;
}
