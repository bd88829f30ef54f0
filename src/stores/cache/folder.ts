// The folder that the user names holds one folder of ours. The format's version is in that one's
// name, so it appears in one step and cannot be half written, even if two crawls start together.
import { chmodSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";

const PREFIX = "crazy-scrapy-cache-v";
const VERSION = "1";
/** Pages and cookies may be private. */
const OWNER_ONLY = 0o700;
const GROUP_AND_OTHERS = 0o077;

/** Where the entries go. Throws if `folder` is not ours to use. It changes nothing. */
export function storePathIn(folder: string): string {
  const names = namesIn(folder);
  const ours = names.filter((name) => name.startsWith(PREFIX));
  const unknown = ours.find((name) => name !== PREFIX + VERSION);
  if (unknown !== undefined) {
    const version = unknown.slice(PREFIX.length);
    throw new Error(
      `The cache ${folder} has format version ${version}, and this release reads only version ` +
        `${VERSION}. Delete the folder, or name another.`,
    );
  }
  if (ours.length === 0 && names.length > 0) {
    throw new Error(
      `The folder ${folder} is no cache, and holds other files. Name a new or empty folder.`,
    );
  }
  return resolve(folder, PREFIX + VERSION);
}

/** Makes the store's folder if it is missing, and closes it to other users. */
export function makePrivate(storePath: string): void {
  const isNew = mkdirSync(storePath, { recursive: true, mode: OWNER_ONLY }) !== undefined;
  closeToOthers(storePath);
  // If the folder around it was there before, it was empty, and is now the cache.
  const folder = join(storePath, "..");
  if (isNew && statSync(folder).uid === statSync(storePath).uid) closeToOthers(folder);
}

function closeToOthers(path: string): void {
  const { mode } = statSync(path);
  if ((mode & GROUP_AND_OTHERS) !== 0) chmodSync(path, mode & OWNER_ONLY);
}

function namesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  if (statSync(folder).isDirectory()) return readdirSync(folder);
  throw new Error(`The cache must be a folder, and ${folder} is a file.`);
}
