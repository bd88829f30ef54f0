// Under `--job`, each run writes the files of `-o` anew, with all the job's items. So it must know
// the files that earlier runs wrote, which it may replace, from a user's, which it may not.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { basename, extname, join } from "node:path";
import { isUrl, type OutputFile } from "#cli/options";
import type { FilePolicy } from "#cli/outputs";
import type { DraftWatcher } from "#feeds/draft";
import type { Feed } from "#feeds/feed";
import { openFeed } from "#feeds/open";
import { anotherJob, explainFailure } from "#stores/job/errors";
import { readJson, writeWhole } from "#stores/job/json-files";

const NOTES = "command.json";

interface Notes {
  /** The spider's file, without its folder and ending. Many spiders have no name but that. */
  spider: string;
  /** The hash of each file that a run has written. */
  written: string[];
  /** The last run's drafts. One that is still there was left by a kill. */
  drafts: string[];
}

/** Make it only while the job is open, and so locked. */
export class JobFiles implements FilePolicy, DraftWatcher {
  readonly #folder: string;
  readonly #notes: Notes;
  /** The real path of each file that we may replace only because it is the job's. */
  readonly #claimed = new Set<string>();

  constructor(folder: string, target: string) {
    const spider = isUrl(target) ? "a URL" : basename(target, extname(target));
    const isNew = !fs.existsSync(join(folder, NOTES));
    const earlier = isNew ? {} : readJson<Notes>(folder, NOTES);
    this.#folder = folder;
    this.#notes = { spider, written: [], drafts: [], ...earlier };
    if (this.#notes.spider !== spider) {
      throw anotherJob(folder, `it was begun by the spider ${this.#notes.spider}, not ${spider}`);
    }
    for (const draft of this.#notes.drafts) {
      if (draft.endsWith(".part")) fs.rmSync(draft, { force: true });
    }
    this.#notes.drafts = [];
    this.#save();
  }

  open({ path, overwrite }: OutputFile): Promise<Feed> {
    const mayReplace = overwrite || this.#claim(path);
    return openFeed(path, { overwrite: mayReplace, watcher: this });
  }

  /** The job has the items itself, and its next run writes them all. */
  leaveDraft(draft: string): void {
    fs.rmSync(draft, { force: true });
  }

  beforeDraft(draft: string): void {
    this.#notes.drafts.push(draft);
    this.#save();
  }

  /** The hash is noted first, so that whenever we die, the file at `target` is a known one. */
  beforePublish(draft: string, target: string): void {
    const wasChanged = this.#claimed.has(target) && fs.existsSync(target) && !this.#isOurs(target);
    if (wasChanged) throw new Error("another program has changed it meanwhile");
    const hash = hashFile(draft);
    if (!this.#notes.written.includes(hash)) this.#notes.written.push(hash);
    this.#save();
  }

  /** True if an earlier run wrote this file, and nobody has changed it since. */
  #claim(path: string): boolean {
    if (!this.#isOurs(path)) return false;
    this.#claimed.add(fs.realpathSync.native(path));
    return true;
  }

  #isOurs(path: string): boolean {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() || this.#notes.written.length === 0) return false;
    // A new file is empty for a moment, just before its draft takes its place.
    return stats.size === 0 || this.#notes.written.includes(hashFile(path));
  }

  #save(): void {
    try {
      writeWhole(join(this.#folder, NOTES), this.#notes);
    } catch (thrown) {
      throw explainFailure(this.#folder, thrown);
    }
  }
}

function hashFile(path: string): string {
  const hash = createHash("sha256");
  const buffer = Buffer.alloc(1024 * 1024);
  const file = fs.openSync(path, "r");
  try {
    while (true) {
      const length = fs.readSync(file, buffer);
      if (length === 0) return hash.digest("hex");
      hash.update(buffer.subarray(0, length));
    }
  } finally {
    fs.closeSync(file);
  }
}
