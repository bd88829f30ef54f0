import type { Journal } from "#stores/job/journal";

/** Holds the crawl to the disk's pace, so that a crash costs little more than the slots' pages. */
export class DiskPace {
  readonly #mostPages: number;
  /** How many pages are acknowledged in memory only. */
  #pagesNotOnDisk = 0;
  /** How many of those are in the write that is under way. */
  #pagesBeingWritten = 0;

  /** `wake` is called after each write that the crawl has had to wait for. */
  constructor(journal: Journal, mostPages: number, wake: () => void) {
    this.#mostPages = mostPages;
    journal.beforeWrite.push(() => {
      this.#pagesBeingWritten = this.#pagesNotOnDisk;
    });
    journal.afterWrite.push(() => {
      if (this.isBehind) wake();
      this.#pagesNotOnDisk -= this.#pagesBeingWritten;
    });
  }

  /** While this is true, no download should start. */
  get isBehind(): boolean {
    return this.#pagesNotOnDisk >= this.#mostPages;
  }

  /** Call it in the step that acknowledges a page. */
  countPage(): void {
    this.#pagesNotOnDisk += 1;
  }
}
