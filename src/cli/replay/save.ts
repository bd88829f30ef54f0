import { closeSync, existsSync, openSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { prepareFile } from "#cli/files";
import { Recorder } from "#cli/replay/record/recorder";
import type { Recording } from "#cli/replay/recording";
import type { Engine } from "#engine/engine";

const SIGNATURE = 'content="CrazyScrapy replay"';
const MEMBERS_PER_PIECE = 500;

/** Listens to an Engine from now on. The function that it gives writes the page at `path`. */
export function recordReplay(engine: Engine, path: string): () => void {
  prepareReplay(path);
  const emptyPage = buildEmptyPage();
  const recorder = new Recorder(engine);
  return () => writePieces(path, fillPage(emptyPage, recorder.finish()));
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

/** The whole page, in pieces, so that a large recording is never in memory as text too. */
export function* fillPage(emptyPage: string, recording: Recording): Generator<string> {
  const { urls, requests, steps, waits, sightings, ...rest } = recording;
  yield `${emptyPage}<script type="application/json" id="recording">{${membersOf(rest)}`;
  for (const [name, list] of Object.entries({ urls, requests, steps, waits, sightings })) {
    yield `,"${name}":[`;
    for (let start = 0; start < list.length; start += MEMBERS_PER_PIECE) {
      if (start > 0) yield ",";
      yield membersOf(list.slice(start, start + MEMBERS_PER_PIECE));
    }
    yield "]";
  }
  yield "}</script>\n";
}

/** Its JSON without the outer brackets. No tag can open or close in it, whatever was crawled. */
function membersOf(value: object): string {
  return JSON.stringify(value).slice(1, -1).replaceAll("<", "\\u003c");
}

function writePieces(path: string, pieces: Iterable<string>): void {
  const file = openSync(path, "w");
  try {
    for (const piece of pieces) writeFileSync(file, piece);
  } finally {
    closeSync(file);
  }
}
