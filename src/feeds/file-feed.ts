import { Draft, type DraftWatcher } from "#feeds/draft";
import { WriteError, type Feed } from "#feeds/feed";
import type { Format } from "#feeds/format";

/** Writes each item to a draft as it comes. Only `close` touches the file at `target`. */
export class FileFeed implements Feed {
  readonly #format: Format;
  readonly #overwrite: boolean;
  readonly #watcher: DraftWatcher | undefined;
  #draft: Draft;
  #hasItems = false;
  #isEnded = false;

  constructor(
    readonly target: string,
    format: Format,
    overwrite: boolean,
    watcher?: DraftWatcher,
  ) {
    this.#format = format;
    this.#overwrite = overwrite;
    this.#watcher = watcher;
    this.#draft = new Draft(target, watcher);
  }

  async write(item: object): Promise<void> {
    this.writeNow(item);
  }

  writeNow(item: object): void {
    if (this.#isEnded) throw new WriteError(this.target, "the feed has ended");
    const text = this.#format.encode(item);
    try {
      this.#draft.file.write(text);
    } catch (thrown) {
      // Half of the item may be on disk, and nothing can follow that.
      this.#isEnded = true;
      throw new WriteError(this.target, thrown);
    }
    this.#hasItems = true;
  }

  close(): void {
    if (this.#isEnded) throw new WriteError(this.target, "the feed has ended");
    try {
      this.#completeDraft();
      this.#draft.publish(this.#overwrite);
    } catch (thrown) {
      throw new WriteError(this.target, thrown);
    }
  }

  abandon(): string | undefined {
    if (!this.#hasItems) {
      this.#isEnded = true;
      this.#draft.remove();
      return undefined;
    }
    try {
      if (!this.#isEnded) this.#completeDraft();
    } catch {
      // A draft that lacks its ending is still worth keeping.
    }
    this.#draft.close();
    return this.#draft.path;
  }

  #completeDraft(): void {
    this.#isEnded = true;
    this.#draft.file.write(this.#format.ending());
    this.#draft.file.flush();
    const revision = this.#format.revise?.(this.#draft.path);
    if (revision) this.#replaceDraft(revision);
  }

  /** The first draft goes only when the second is whole. */
  #replaceDraft(pieces: Iterable<Buffer>): void {
    const second = new Draft(this.target, this.#watcher);
    try {
      for (const piece of pieces) second.file.write(piece);
    } catch (thrown) {
      second.remove();
      throw thrown;
    }
    this.#draft.remove();
    this.#draft = second;
  }
}
