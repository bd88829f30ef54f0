import * as fs from "node:fs";
import { Socket } from "node:net";
import { basename, dirname, extname, isAbsolute, join, sep } from "node:path";
import { Csv } from "#feeds/csv";
import { isBeingDrafted, type DraftWatcher } from "#feeds/draft";
import { WriteError, type Feed } from "#feeds/feed";
import { FileFeed } from "#feeds/file-feed";
import type { Format } from "#feeds/format";
import { JsonLines, JsonList } from "#feeds/json";
import { SpooledFeed, StreamFeed } from "#feeds/stream-feed";

const FORMATS: Record<string, new () => Format> = {
  ".jsonl": JsonLines,
  ".json": JsonList,
  ".csv": Csv,
};

type FeedOptions = { overwrite?: boolean; watcher?: DraftWatcher };

/**
 * A feed in the format that the end of `path` names. It makes the folder, and rejects now if the
 * file could not be written later. Whoever opens a feed must close or abandon it.
 */
export async function openFeed(
  path: string,
  { overwrite = false, watcher }: FeedOptions = {},
): Promise<Feed> {
  const format = createFormat(path);
  const existing = fs.statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new Error(`${path} is a folder. Name a file.`);
  if (existing && !overwrite) throw new Error(`${path} exists. Use -O to replace it.`);
  try {
    if (existing && !existing.isFile()) return openStream(path, format, existing.isFIFO());
    // A rename would replace even a read-only file.
    if (existing) fs.accessSync(path, fs.constants.W_OK);
    const target = locate(path);
    if (!overwrite && (await isBeingDrafted(target))) throw new Error("another run is writing it");
    return new FileFeed(target, format, overwrite, watcher);
  } catch (thrown) {
    throw new WriteError(path, thrown);
  }
}

/** JSON Lines on stdout. */
export function openStdout(): Feed {
  return new StreamFeed("stdout", new JsonLines(), process.stdout);
}

/** The real path of the file, which need not exist, so that a link to it stays a link. */
export function locate(path: string): string {
  fs.mkdirSync(dirname(path), { recursive: true });
  const folder = fs.realpathSync.native(dirname(path));
  const file = join(folder, basename(path));
  if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) return file;
  // This throws if the links go round in a circle.
  fs.statSync(file, { throwIfNoEntry: false });
  const link = fs.readlinkSync(file);
  // `join` would cancel a ".." against the name before it, which may itself be a link.
  return locate(isAbsolute(link) ? link : folder + sep + link);
}

export function createFormat(path: string): Format {
  const ChosenFormat = FORMATS[extname(path).toLowerCase()];
  if (ChosenFormat) return new ChosenFormat();
  throw new Error(`${path} has no known format. End its name in .jsonl, .json or .csv.`);
}

/** A named pipe or a device is written to, never replaced. Opening a pipe waits for its reader. */
function openStream(path: string, format: Format, isPipe: boolean): Feed {
  const fd = fs.openSync(path, "w");
  // A Socket waits for a slow reader without blocking a thread, so the process can still end.
  const stream = isPipe ? new Socket({ fd, readable: false }) : fs.createWriteStream(path, { fd });
  if (format.revise) return new SpooledFeed(path, format, stream);
  return new StreamFeed(path, format, stream);
}
