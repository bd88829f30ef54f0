import { existsSync } from "node:fs";
import { setImmediate as yieldToNode } from "node:timers/promises";
import type { OutputFile } from "#cli/options";
import { usersLineIn } from "#cli/users-line";
import { DropItem } from "#scrape/pipeline";
import { WriteError, type Feed } from "#feeds/feed";
import { FileFeed } from "#feeds/file-feed";
import { locate, openFeed, openStdout } from "#feeds/open";
import { SharedFeed } from "#feeds/shared-feed";
import { startNotingOrigins } from "#html/origins";
import type { Item } from "#http";
import { Deferred, print, toError } from "#loop";

const PAUSE_EVERY_MS = 20;

/** What a run has earned the right to do to its files. */
export type Verdict = { mayCreate: boolean; mayReplace: boolean };

/** How a kind of run deals with its files. */
export interface FilePolicy {
  open(file: OutputFile): Promise<Feed>;
  /** The draft holds items, but is not to become the file. */
  leaveDraft(draft: string): void;
}

export const USUAL_POLICY: FilePolicy = {
  open: ({ path, overwrite }) => openFeed(path, { overwrite }),
  leaveDraft: (draft) => print(`This run's items are kept in ${draft}`),
};

/** Everywhere that the command's items go: each file of `-o` and `-O`, or else stdout. */
export class Outputs {
  /** How many items were written. */
  count = 0;
  /** Whether items are missing from an output. A reader that has had enough is no failure. */
  hasFailed = false;
  /** Fires when crawling on is pointless: an output has failed, or every reader has left. */
  readonly broken = new Deferred();
  readonly #feeds = new Set<Feed>();
  #policy = USUAL_POLICY;
  #isClosing = false;
  #nextPause = 0;

  /** Opens all of the files, or rejects and leaves none behind. */
  async open(files: OutputFile[], policy = USUAL_POLICY): Promise<void> {
    this.#policy = policy;
    startNotingOrigins();
    if (files.length === 0) this.#feeds.add(openStdout());
    try {
      for (const file of files) {
        this.#refuseRepeat(file.path);
        this.#feeds.add(await policy.open(file));
      }
    } catch (thrown) {
      for (const feed of this.#feeds) feed.abandon();
      throw thrown;
    }
  }

  /** The last pipeline. A callback waits here for a slow reader, so that nothing piles up. */
  async write(item: Item): Promise<Item> {
    // A callback that has outlived the crawl is left waiting until the process ends.
    if (this.#isClosing) return new Promise(() => {});
    if (this.#feeds.size === 0) throw new DropItem();
    for (const feed of this.#feeds) {
      try {
        await feed.write(item);
      } catch (thrown) {
        if (!(thrown instanceof WriteError)) throw explainBadItem(toError(thrown));
        this.#fail(feed, thrown);
      }
    }
    this.count += 1;
    // Writing a file never waits, so pause now and then to let a Ctrl-C in.
    if (performance.now() > this.#nextPause) {
      await yieldToNode();
      this.#nextPause = performance.now() + PAUSE_EVERY_MS;
    }
    return item;
  }

  /** Resolves to true if every item so far is on disk, or has been taken by a stream's reader. */
  async flush(): Promise<boolean> {
    for (const feed of this.#feeds) {
      try {
        await feed.flush?.();
      } catch (thrown) {
        this.#fail(feed, toError(thrown));
      }
    }
    return !this.broken.called;
  }

  /** Files are dealt with before this returns. The promise is for the readers of streams. */
  async close(verdict: Verdict): Promise<void> {
    if (this.#isClosing) return;
    this.#isClosing = true;
    await Promise.all([...this.#feeds].map((feed) => this.#closeFeed(feed, verdict)));
  }

  /** Gives up on every stream whose reader has yet to take the rest. */
  abandonStreams(): void {
    for (const feed of this.#feeds) this.#abandon(feed);
  }

  #refuseRepeat(path: string): void {
    for (const feed of this.#feeds) {
      if (feed.target === locate(path)) throw new Error(`${path} is given as an output twice.`);
    }
  }

  async #closeFeed(feed: Feed, { mayCreate, mayReplace }: Verdict): Promise<void> {
    const isTaken = existsSync(feed.target);
    const isAllowed = isTaken ? mayReplace : mayCreate;
    if (feed instanceof FileFeed && !isAllowed) {
      if (isTaken) print(`${feed.target} is left as it was, since this run gave no whole result.`);
      this.#abandon(feed);
      return;
    }
    if (feed instanceof SharedFeed && !feed.hasItems && !isAllowed) {
      this.#abandon(feed);
      return;
    }
    try {
      const closing = feed.close();
      if (closing) await closing;
      this.#feeds.delete(feed);
    } catch (thrown) {
      this.#fail(feed, toError(thrown));
    }
  }

  #fail(feed: Feed, error: NodeJS.ErrnoException): void {
    // Every write that was waiting fails too.
    if (!this.#feeds.has(feed)) return;
    if (error.code !== "EPIPE") {
      print(`error: ${error.message}`);
      this.hasFailed = true;
    }
    this.#abandon(feed);
    const isPointless = this.hasFailed || this.#feeds.size === 0;
    if (isPointless && !this.#isClosing && !this.broken.called) this.broken.callback();
  }

  #abandon(feed: Feed): void {
    this.#feeds.delete(feed);
    const draft = feed.abandon();
    if (draft !== undefined) this.#policy.leaveDraft(draft);
  }
}

/** The mistake is in the item, so our own stack would tell its author nothing. */
export function explainBadItem(error: Error): Error {
  error.stack = usersLineIn(error);
  // If this one came too late to have its line noted, the next one will.
  if (error.stack === undefined) startNotingOrigins();
  return error;
}
