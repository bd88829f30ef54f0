// An output file that all the workers of one crawl may be given. An item is on disk when `write`
// returns, since its page is acknowledged soon after. Beside the target lies a companion file with
// the crawl's id in its name, by which a worker knows that the target is this crawl's.
import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { Csv } from "#feeds/csv";
import { toCells } from "#feeds/csv-cells";
import { stemOf } from "#feeds/draft";
import { WriteError, type Feed } from "#feeds/feed";
import { FileFeed } from "#feeds/file-feed";
import { JsonLines } from "#feeds/json";
import { createFormat, locate, openFeed } from "#feeds/open";
import { SharedLines } from "#feeds/shared-lines";
import { toJson } from "#feeds/to-json";

/** A line that a worker adds to the companion as it begins to make the target. */
const REMAKING = "remaking";

export interface SharedFeedOptions {
  crawlId: string;
  overwrite: boolean;
}

/** Like `openFeed`, except that a file which this crawl has begun is added to. */
export async function openSharedFeed(path: string, options: SharedFeedOptions): Promise<Feed> {
  const isLines = createFormat(path) instanceof JsonLines;
  const existing = fs.statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) return openFeed(path, options);
  const target = locate(path);
  if (!options.overwrite && isAnothers(target, companionOf(target, options.crawlId))) {
    throw new Error(`${path} exists, and is not this crawl's. Use -O to replace it.`);
  }
  try {
    fs.accessSync(dirname(target), fs.constants.W_OK);
    if (existing) fs.accessSync(target, fs.constants.W_OK);
  } catch (thrown) {
    throw new WriteError(path, thrown);
  }
  return isLines ? new AppendedFeed(target, options) : new RemadeFeed(target, path, options);
}

/** For a crawl that is over. A worker that was killed may have left items out of the file. */
export function catchUpSharedFeed(path: string, crawlId: string): void {
  if (createFormat(path) instanceof JsonLines) return;
  const target = locate(path);
  const companion = fs.statSync(companionOf(target, crawlId), { throwIfNoEntry: false });
  if (companion === undefined) return;
  const made = fs.statSync(target, { throwIfNoEntry: false });
  if (made && made.size > 0 && made.mtimeMs > companion.mtimeMs) return;
  new RemadeFeed(target, path, { crawlId, overwrite: true }).close();
}

/** It touches no file until it has an item, or is closed. */
export abstract class SharedFeed implements Feed {
  hasItems = false;
  protected readonly companion: string;
  protected readonly overwrite: boolean;
  #lines: SharedLines | undefined;

  constructor(
    readonly target: string,
    { crawlId, overwrite }: SharedFeedOptions,
  ) {
    this.companion = companionOf(target, crawlId);
    this.overwrite = overwrite;
  }

  protected abstract openLines(): SharedLines;
  protected abstract encode(item: object): string;
  protected abstract complete(lines: SharedLines): void;

  async write(item: object): Promise<void> {
    const json = this.encode(item);
    this.#use((lines) => lines.append(json));
    this.hasItems = true;
  }

  async flush(): Promise<void> {
    try {
      await this.#lines?.sync();
    } catch (thrown) {
      throw new WriteError(this.target, thrown);
    }
  }

  close(): void {
    this.#use((lines) => this.complete(lines));
    this.abandon();
  }

  abandon(): undefined {
    this.#lines?.close();
    this.#lines = undefined;
  }

  /** A private file's items must stay private. */
  protected get mode(): number | undefined {
    return fs.statSync(this.target, { throwIfNoEntry: false })?.mode;
  }

  #claim(): SharedLines {
    const isTaken = !this.overwrite && isAnothers(this.target, this.companion);
    if (isTaken) throw new Error("another program has made it meanwhile");
    return this.openLines();
  }

  #use(action: (lines: SharedLines) => void): void {
    try {
      this.#lines ??= this.#claim();
      action(this.#lines);
    } catch (thrown) {
      throw thrown instanceof WriteError ? thrown : new WriteError(this.target, thrown);
    }
  }
}

/** JSON Lines go straight to the target. */
class AppendedFeed extends SharedFeed {
  protected openLines(): SharedLines {
    if (this.overwrite) this.#emptyTargetOnce();
    else fs.appendFileSync(this.companion, `${basename(this.#newBlankPath())}\n`);
    return new SharedLines(this.target);
  }

  protected encode(item: object): string {
    return toJson(item);
  }

  protected complete(): void {}

  /**
   * Only one worker may empty the target, and before any adds to it. Each makes a blank file and
   * signs the companion with its name. All then try to rename the first signer's, and one succeeds.
   */
  #emptyTargetOnce(): void {
    const blank = this.#newBlankPath();
    fs.writeFileSync(blank, "", { mode: this.mode });
    fs.appendFileSync(this.companion, `${basename(blank)}\n`);
    const [firstSigner = ""] = fs.readFileSync(this.companion, "utf8").split("\n");
    try {
      fs.renameSync(join(dirname(this.target), basename(firstSigner)), this.target);
    } catch (thrown) {
      if (Object(thrown).code !== "ENOENT") throw thrown;
    } finally {
      fs.rmSync(blank, { force: true });
    }
  }

  #newBlankPath(): string {
    return `${this.companion}.${randomBytes(4).toString("hex")}`;
  }
}

/** JSON and CSV cannot be added to. Items go to the companion, and `close` makes the target anew. */
class RemadeFeed extends SharedFeed {
  /** As the user gave it. Its ending names the format, and a link's target may end otherwise. */
  readonly #path: string;
  readonly #isCsv: boolean;

  constructor(target: string, path: string, options: SharedFeedOptions) {
    super(target, options);
    this.#path = path;
    this.#isCsv = createFormat(path) instanceof Csv;
  }

  protected openLines(): SharedLines {
    const lines = new SharedLines(this.companion, this.mode);
    // The name is taken now, so that another run's -o is refused.
    fs.appendFileSync(this.target, "");
    return lines;
  }

  /** In a list, so that no item can pass for REMAKING. Cells keep the place of an undefined field. */
  protected encode(item: object): string {
    return `[${toJson(this.#isCsv ? Object.fromEntries(toCells(item)) : item)}]`;
  }

  protected complete(lines: SharedLines): void {
    let size: number;
    do {
      lines.append(JSON.stringify(REMAKING));
      size = lines.size;
      this.#remake(lines.values(0, size));
    } while (mayHaveReplacedNewer(lines.values(size, lines.size)));
  }

  #remake(values: Iterable<unknown>): void {
    const feed = new FileFeed(this.target, createFormat(this.#path), true);
    try {
      for (const value of values) {
        if (Array.isArray(value)) feed.writeNow(value[0]);
      }
      feed.close();
    } catch (thrown) {
      const draft = feed.abandon();
      if (draft !== undefined) fs.rmSync(draft);
      throw thrown;
    }
  }
}

/** Whether another worker began a remake with more items while ours ran. It may have ended first. */
function mayHaveReplacedNewer(laterValues: Iterable<unknown>): boolean {
  let hasNewItem = false;
  for (const value of laterValues) {
    if (value !== REMAKING) hasNewItem = true;
    else if (hasNewItem) return true;
  }
  return false;
}

/** A worker makes the companion before the target, so we look for it after. */
function isAnothers(target: string, companion: string): boolean {
  return fs.existsSync(target) && !fs.existsSync(companion);
}

function companionOf(target: string, crawlId: string): string {
  return join(dirname(target), `.${stemOf(target)}.${crawlId}`);
}
