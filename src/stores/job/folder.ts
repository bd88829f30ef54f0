// A job's folder holds a label, which says whose job it is and in what format, and a database.
// Whatever is refused here is left as it was.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { ClassicLevel } from "classic-level";
import { toError } from "#loop";
import { findDifference, type Identity } from "#stores/job/identity";
import { StoreError } from "#stores/store";

/** It goes up whenever an older version of the crawler could misread a new folder. */
const FORMAT = 1;
const LABEL = "crazy-scrapy-job.json";
const DATABASE = "crazy-scrapy-job.level";
/** All that a process can have left, if it was killed while it made the folder. */
const BEGINNINGS = [DATABASE, `${LABEL}.part`];
const OWNER_ONLY = 0o700;
/** LevelDB maps each open file into memory. This is about the least that it accepts. */
const MOST_OPEN_FILES = 80;

interface Label {
  format: unknown;
  spider: Identity;
}

/** Makes the folder, or checks that it holds this spider's job. It stays locked until closed. */
export async function openFolder(folder: string, spider: Identity): Promise<ClassicLevel> {
  try {
    const hasJob = checkFolder(folder, spider);
    fs.mkdirSync(dirname(folder), { recursive: true });
    fs.mkdirSync(folder, { recursive: true, mode: OWNER_ONLY });
    // It will hold cookies and logins, and may have been made or copied by somebody less careful.
    fs.chmodSync(folder, OWNER_ONLY);
    const options = { createIfMissing: !hasJob, maxOpenFiles: MOST_OPEN_FILES };
    const database = new ClassicLevel(join(folder, DATABASE), options);
    await database.open();
    await labelOrClose(folder, spider, database);
    return database;
  } catch (thrown) {
    throw explainFailure(folder, thrown);
  }
}

/** Looks again, now that we hold the lock: another process may have begun a job meanwhile. */
async function labelOrClose(
  folder: string,
  spider: Identity,
  database: ClassicLevel,
): Promise<void> {
  try {
    if (checkFolder(folder, spider)) return;
    const [firstKey] = await database.keys({ limit: 1 }).all();
    if (firstKey !== undefined) throw damaged(folder, `${LABEL} is missing`);
    const label: Label = { format: FORMAT, spider };
    writeWhole(join(folder, LABEL), label);
  } catch (thrown) {
    await database.close();
    throw thrown;
  }
}

/** True if it holds this spider's job, and false if it holds nothing. Otherwise it throws. */
function checkFolder(folder: string, spider: Identity): boolean {
  const stats = fs.statSync(folder, { throwIfNoEntry: false });
  if (stats === undefined) return false;
  if (!stats.isDirectory()) throw new StoreError(`${folder} is a file. A job needs a folder.`);
  const names = fs.readdirSync(folder);
  if (names.includes(LABEL)) {
    checkLabel(folder, spider);
    if (!names.includes(DATABASE)) throw damaged(folder, `${DATABASE} is missing`);
    return true;
  }
  if (names.every((name) => BEGINNINGS.includes(name))) return false;
  throw new StoreError(`${folder} holds other files, and no job. Name a new or an empty folder.`);
}

function checkLabel(folder: string, spider: Identity): void {
  const label = readJson<Label>(folder, LABEL);
  if (label.format !== FORMAT) {
    const problem = `The job in ${folder} has format ${JSON.stringify(label.format)}`;
    const advice = "Go on with the version that began it, or name another folder.";
    throw new StoreError(`${problem}, and this version reads only format ${FORMAT}. ${advice}`);
  }
  if (label.spider === undefined) throw damaged(folder, `${LABEL} names no spider`);
  const difference = findDifference(label.spider, spider);
  if (difference !== undefined) throw anotherJob(folder, difference);
}

export function readJson<T>(folder: string, name: string): Partial<T> {
  const text = fs.readFileSync(join(folder, name), "utf8");
  try {
    return { ...JSON.parse(text) };
  } catch {
    throw damaged(folder, `${name} is not JSON`);
  }
}

/** Writes a small JSON file. Whenever the process dies, it is the old file or the whole new one. */
export function writeWhole(path: string, value: object): void {
  const text = `${JSON.stringify(value, null, 2)}\n`;
  fs.writeFileSync(`${path}.part`, text, { mode: 0o600, flush: true });
  fs.renameSync(`${path}.part`, path);
}

export function anotherJob(folder: string, difference: string): StoreError {
  const advice = "Name another folder, or delete this one to begin afresh.";
  return new StoreError(`${folder} holds another job: ${difference}. ${advice}`);
}

function damaged(folder: string, how: string): StoreError {
  const advice = "Restore it from a copy, or delete it to begin afresh.";
  return new StoreError(`The job in ${folder} is damaged: ${how}. ${advice}`);
}

/** What went wrong with the disk or the database, in a user's words. */
export function explainFailure(folder: string, thrown: unknown): StoreError {
  if (thrown instanceof StoreError) return thrown;
  const outer = toError(thrown);
  // The library wraps the reason why it could not open.
  const error: NodeJS.ErrnoException = outer.cause instanceof Error ? outer.cause : outer;
  if (error.code === "LEVEL_CORRUPTION") return damaged(folder, error.message);
  if (error.code === "LEVEL_LOCKED") {
    const advice = "Wait for that one to end, or name another folder.";
    return new StoreError(`The job in ${folder} is in use by another crawl. ${advice}`);
  }
  const isFull = /no space left|quota exceeded|file too large/i.test(error.message);
  const problem = isFull ? `the disk is full (${error.message})` : error.message;
  const advice = `Nothing is lost: ${isFull ? "make room" : "mend that"}, and run it again.`;
  return new StoreError(`Cannot keep the job in ${folder}: ${problem}. ${advice}`);
}
