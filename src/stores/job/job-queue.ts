// The Engine's queue, under `--job`. It keeps one rule: all that a page changes is changed in the
// step that acknowledges it, and so goes to disk in one atomic write.
import type { Item, Request } from "#http";
import { toError } from "#loop";
import { HostQueue } from "#queue/host-queue";
import type { Queue } from "#queue/queue";
import { DurableQueue } from "#stores/durable-queue";
import { Backlog } from "#stores/job/backlog";
import { DiskPace } from "#stores/job/disk-pace";
import { DiskQueue } from "#stores/job/disk-queue";
import { HeldPage, type PageParts } from "#stores/job/held-page";
import { JobShelf } from "#stores/job/shelf";
import { keepWait } from "#stores/job/sites";
import type { Starts } from "#stores/job/starts";
import type { RequestTexts } from "#stores/request-text";
import type { PageKeeper, StoreParts } from "#stores/store";

export interface JobQueueParts extends StoreParts, PageParts {
  texts: RequestTexts;
  starts: Starts;
}

export class JobQueue implements Queue, PageKeeper {
  readonly #parts: JobQueueParts;
  readonly #backlog: Backlog;
  readonly #shelf: JobShelf;
  readonly #pace: DiskPace;
  #diskQueue: DiskQueue | undefined;
  readonly #held = new Map<Request, HeldPage>();
  /** The requests that are acknowledged, or that never will be. */
  readonly #settled = new WeakSet<Request>();
  /** For a redirect's target or a retry, the request whose place it takes. */
  readonly #predecessors = new WeakMap<Request, Request>();

  constructor(parts: JobQueueParts) {
    const { journal, texts, concurrency, engine } = parts;
    this.#parts = parts;
    this.#backlog = new Backlog(journal);
    this.#shelf = new JobShelf(journal, texts);
    this.#pace = new DiskPace(journal, concurrency, () => engine.wake());
  }

  /** Finds the requests that earlier runs left. */
  async load(): Promise<void> {
    await this.#backlog.load();
    await this.#shelf.load();
  }

  get size(): number {
    if (this.#diskQueue !== undefined) return this.#diskQueue.size;
    return this.#backlog.size + this.#shelf.leftOver;
  }

  open(wake: () => void): void {
    this.#step(() => this.#waiting.open(wake));
  }

  enqueue(request: Request): void {
    this.#step(() => {
      this.#waiting.enqueue(request);
      this.#parts.starts.noteQueued(request);
      // The Engine acknowledges that one a turn later. A crash in between would leave us with both.
      const predecessor = this.#predecessors.get(request);
      if (predecessor !== undefined) this.acknowledge(predecessor);
    });
  }

  next(): Request | undefined {
    if (this.#parts.starts.isQueuingList || this.#pace.isBehind) return undefined;
    return this.#step(() => this.#waiting.next());
  }

  release(request: Request): void {
    this.#waiting.release(request);
    keepWait(this.#parts.journal, this.#parts.hosts, request);
  }

  /** Only the first call for a request counts. */
  acknowledge(request: Request): void {
    if (this.#settled.has(request)) return;
    this.#settled.add(request);
    this.#step(() => {
      this.#held.get(request)?.handOver();
      this.#held.delete(request);
      this.#waiting.acknowledge(request);
      this.#pace.countPage();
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

  /** It does not wait for the Engine, so listeners hear of a page's requests before its end. */
  noteScraped(page: Request): void {
    this.acknowledge(page);
  }

  catchUp(): Promise<void> | undefined {
    return this.#parts.journal.catchUp();
  }

  /** It is made at its first use, since stored requests may need rules that `opened()` sets. */
  get #waiting(): DiskQueue {
    if (this.#diskQueue === undefined) {
      const { reactor, hosts, texts } = this.#parts;
      const front = new DurableQueue(new HostQueue(reactor, hosts), this.#shelf);
      this.#diskQueue = new DiskQueue(front, this.#backlog, texts, reactor.clock);
    }
    return this.#diskQueue;
  }

  #heldFor(request: Request): HeldPage {
    let page = this.#held.get(request);
    if (page === undefined) {
      page = new HeldPage(request, this.#parts);
      this.#held.set(request, page);
    }
    return page;
  }

  /** A step that throws is only half done. So none of it reaches the disk, and the crawl fails. */
  #step<T>(change: () => T): T | undefined {
    try {
      return change();
    } catch (thrown) {
      this.#parts.journal.abandon();
      this.#parts.fail(toError(thrown));
      return undefined;
    }
  }
}
