// A job's folder holds a label, which says whose job it is and in what format, and a database.
// Whatever is refused here is left as it was.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { ClassicLevel } from "classic-level";
import { findDifference, type Identity } from "#stores/identity";
import { anotherJob, damaged, explainFailure } from "#stores/job/errors";
import { readJson, writeWhole } from "#stores/job/json-files";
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
