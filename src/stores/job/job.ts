// The store behind `--job`. It joins the parts in this folder, and keeps one rule: all that a page
// changes is changed in the step that acknowledges it, and so goes to disk in one atomic write.
import type { Item, Request } from "#http";
import { toError } from "#loop";
import { HostQueue } from "#queue/host-queue";
import type { Queue } from "#queue/queue";
import type { StartRequests } from "#spiders";
import { DurableQueue } from "#stores/durable-queue";
import { Backlog } from "#stores/job/backlog";
import { DiskQueue } from "#stores/job/disk-queue";
import { explainFailure, openFolder } from "#stores/job/folder";
import { HeldPage, type PageParts } from "#stores/job/held-page";
import { identify } from "#stores/job/identity";
import { ItemLog } from "#stores/job/item-log";
import { Counter, Journal } from "#stores/job/journal";
import { Ledger } from "#stores/job/ledger";
import { RequestTexts } from "#stores/job/request-text";
import { JobShelf } from "#stores/job/shelf";
import { keepCookies, keepWait, restoreWaits } from "#stores/job/sites";
import { Starts } from "#stores/job/starts";
import { StoredSet } from "#stores/job/stored-set";
import { RequestRecords } from "#stores/request-record";
import type { PageKeeper, Store, StoreParts } from "#stores/store";

const HAS_PAGES = "has pages";

export async function openJob(folder: string, parts: StoreParts): Promise<Store> {
  const database = await openFolder(folder, identify(parts.spider));
  const journal = new Journal(database, folder, (error) => parts.fail(error));
  try {
    const job = new Job(folder, journal, parts);
    await job.load();
    return job;
  } catch (thrown) {
    journal.abandon();
    await journal.release();
    throw explainFailure(folder, thrown);
  }
}

class Job implements Store, Queue, PageKeeper {
  readonly queue: Queue = this;
  readonly pages: PageKeeper = this;
  readonly seen: StoredSet;
  readonly unfinished: StoredSet;
  readonly items: ItemLog;
  readonly hasEarlierPages: boolean;
  readonly #folder: string;
  readonly #parts: StoreParts;
  readonly #journal: Journal;
  readonly #texts: RequestTexts;
  readonly #backlog: Backlog;
  readonly #shelf: JobShelf;
  readonly #starts: Starts;
  readonly #pageParts: PageParts;
  #diskQueue: DiskQueue | undefined;
  readonly #held = new Map<Request, HeldPage>();
  /** The requests that are acknowledged, or that never will be. */
  readonly #settled = new WeakSet<Request>();
  /** For a redirect's target or a retry, the request whose place it takes. */
  readonly #predecessors = new WeakMap<Request, Request>();
  // How many pages are acknowledged in memory only, and how many of those the current write holds.
  #pagesNotOnDisk = 0;
  #pagesBeingWritten = 0;

  constructor(folder: string, journal: Journal, parts: StoreParts) {
    const { spider, reactor, engine, jar } = parts;
    const ledger = new Ledger(journal);
    const sources = new Counter(journal, "sources");
    this.seen = new StoredSet(journal, "seen");
    this.unfinished = new StoredSet(journal, "unfinished");
    this.items = new ItemLog(journal);
    this.hasEarlierPages = journal.get(HAS_PAGES) !== undefined;
    this.#folder = folder;
    this.#parts = parts;
    this.#journal = journal;
    this.#texts = new RequestTexts(new RequestRecords(spider, reactor.clock), jar);
    this.#backlog = new Backlog(journal);
    this.#shelf = new JobShelf(journal, this.#texts);
    this.#starts = new Starts(journal, ledger, engine);
    this.#pageParts = { reactor, engine, journal, ledger, log: this.items, sources };
    journal.beforeWrite.push(() => {
      this.#pagesBeingWritten = this.#pagesNotOnDisk;
    });
    parts.events.once("response", () => journal.put(HAS_PAGES, ""));
    journal.afterWrite.push(() => this.#noteWritten());
  }

  async load(): Promise<void> {
    await this.#backlog.load();
    await this.#shelf.load();
    await keepCookies(this.#journal, this.#parts.jar);
    await restoreWaits(this.#journal, this.#parts.hosts);
  }

  startRequests(read: () => StartRequests): StartRequests {
    if (this.size === 0 && this.#starts.areAllQueued) {
      const news = `The job in ${this.#folder} is finished, so nothing is fetched.`;
      this.#parts.events.report("warning", `${news} To crawl afresh, delete that folder.`);
    }
    return this.#starts.remaining(read);
  }

  close(): Promise<void> {
    return this.#journal.finish();
  }

  get size(): number {
    return this.#diskQueue?.size ?? this.#backlog.size + this.#shelf.leftOver;
  }

  open(wake: () => void): void {
    this.#step(() => this.#waiting.open(wake));
  }

  enqueue(request: Request): void {
    this.#step(() => {
      this.#waiting.enqueue(request);
      this.#starts.noteQueued(request);
      // The Engine acknowledges that one a turn later. A crash in between would leave us with both.
      const predecessor = this.#predecessors.get(request);
      if (predecessor !== undefined) this.acknowledge(predecessor);
    });
  }

  /** It waits for a slow disk, so that a crash costs little more than the pages in the slots. */
  next(): Request | undefined {
    if (this.#starts.isQueuingList || this.#isDiskBehind) return undefined;
    return this.#step(() => this.#waiting.next());
  }

  release(request: Request): void {
    this.#waiting.release(request);
    keepWait(this.#journal, this.#parts.hosts, request);
  }

  /** Only the first call for a request counts. */
  acknowledge(request: Request): void {
    if (this.#settled.has(request)) return;
    this.#settled.add(request);
    this.#step(() => {
      this.#held.get(request)?.handOver();
      this.#held.delete(request);
      this.#waiting.acknowledge(request);
      this.#pagesNotOnDisk += 1;
    });
  }

  addRequest(page: Request, request: Request): void {
    this.#step(() => this.#heldFor(page).addRequest(request));
  }

  addItem(page: Request, item: Item): void {
    this.#step(() => this.#heldFor(page).addItem(item));
  }

  noteSuccessor(request: Request, successor: Request): void {
    this.#predecessors.set(successor, request);
  }

  /** The page stays on the shelf for the next run. This run may still use its requests. */
  noteCutShort(page: Request): void {
    this.#settled.add(page);
    this.#step(() => this.#held.get(page)?.scheduleEarly());
    this.#held.delete(page);
  }

  /** Not waiting for the Engine lets listeners hear of the page's requests before its end. */
  noteScraped(page: Request): void {
    this.acknowledge(page);
  }

  catchUp(): Promise<void> | undefined {
    return this.#journal.catchUp();
  }

  /** It is made at its first use, since stored requests may need rules that `opened()` sets. */
  get #waiting(): DiskQueue {
    if (this.#diskQueue === undefined) {
      const { reactor, hosts } = this.#parts;
      const front = new DurableQueue(new HostQueue(reactor, hosts), this.#shelf);
      this.#diskQueue = new DiskQueue(front, this.#backlog, this.#texts, reactor.clock);
    }
    return this.#diskQueue;
  }

  #heldFor(request: Request): HeldPage {
    let page = this.#held.get(request);
    if (page === undefined) {
      page = new HeldPage(request, this.#pageParts);
      this.#held.set(request, page);
    }
    return page;
  }

  get #isDiskBehind(): boolean {
    return this.#pagesNotOnDisk >= this.#parts.concurrency;
  }

  #noteWritten(): void {
    if (this.#isDiskBehind) this.#parts.engine.wake();
    this.#pagesNotOnDisk -= this.#pagesBeingWritten;
  }

  /** A step that throws has done half of its changes. None reaches the disk, and the crawl fails. */
  #step<T>(change: () => T): T | undefined {
    try {
      return change();
    } catch (thrown) {
      this.#journal.abandon();
      this.#parts.fail(toError(thrown));
      return undefined;
    }
  }
}
