import type { CloseReason, DropCause, Events } from "#engine/events";
import { Slots } from "#engine/slots";
import { StartFeed } from "#engine/start-feed";
import { Request, type HttpResponse } from "#http";
import { deferWork, inlineCallbacks, type Reactor, type Task } from "#loop";
import type { Queue } from "#queue/queue";
import { Scheduler } from "#queue/scheduler";
import type { Spider } from "#spiders";

/** All that the Engine knows of the world. Every policy hides behind one of these parts. */
export interface EngineParts {
  reactor: Reactor;
  concurrency: number;
  /** Gives a page, or a Request to be scheduled in this one's place. */
  download(request: Request): PromiseLike<HttpResponse | Request>;
  /** Deals with a page or a failure, and may call `schedule`. A promise keeps the crawl open. */
  scrape(request: Request, outcome: HttpResponse | Error): unknown;
  /** Where requests wait. By default, in a Scheduler. */
  queue?: Queue;
  /** Gives a cause to turn a request away. `parent` is the request whose page gave it. */
  screen?(request: Request, parent?: Request): DropCause | undefined;
  /**
   * Back-pressure, under Scrapy's name. While it returns true, no download starts. Whoever makes it
   * false again must call `wake`.
   */
  needsBackout?(): boolean;
  events?: Events;
}

/** How a download ends: in a page, in another request to try, or in a failure. */
type Outcome = HttpResponse | Request | Error;
type Starter = Pick<Spider, "startRequests">;

/** Moves requests from the queue to free slots, and pages on to be scraped, until none is left. */
export class Engine {
  /** The queue, under Scrapy's name for it. */
  readonly scheduler: Queue;
  readonly slots: Slots;
  readonly feed: StartFeed;
  stopReason: CloseReason | undefined;
  #isWaking = false;

  constructor(readonly parts: EngineParts) {
    this.scheduler = parts.queue ?? new Scheduler();
    this.slots = new Slots(parts.concurrency);
    this.feed = new StartFeed({
      queue: this.scheduler,
      schedule: (request) => this.schedule(request),
      wake: () => this.wake(),
      onError: (error) => this.#reportError(error),
    });
  }

  /** Gives a Deferred that fires with the reason, once the close deferred has fired. */
  readonly crawl = inlineCallbacks(function* (this: Engine, spider: Starter): Task<CloseReason> {
    this.scheduler.open?.(() => this.wake());
    void this.feed.read(spider.startRequests());
    this.wake();

    yield this.slots.closed;

    const reason = this.stopReason ?? "finished";
    const leftOver = this.scheduler.size + this.slots.downloads.size;
    this.parts.events?.report("closed", reason, leftOver);
    return reason;
  });

  /** Queues the request, unless `screen` turns it away. */
  schedule(request: Request, parent?: Request): void {
    const cause = this.parts.screen?.(request, parent);
    if (cause) {
      this.parts.events?.report("dropped", request, cause, parent);
      return;
    }
    this.scheduler.enqueue(request);
    this.parts.events?.report("scheduled", request, parent);
    this.wake();
  }

  /** Starts no more downloads, and waits for none. The crawl closes when its jobs have ended. */
  stop(reason: CloseReason = "stopped"): void {
    this.stopReason ??= reason;
    this.feed.stop();
    this.wake();
  }

  /** Asks for a step on a later turn. Many calls bring one step. */
  wake(): void {
    if (this.#isWaking) return;
    this.#isWaking = true;
    this.parts.reactor.callLater(0, () => {
      this.#isWaking = false;
      this.#step();
    });
  }

  /** Fills the slots, offers what room is left to the start requests, and closes if all is done. */
  #step(): void {
    this.#fillSlots();
    if (this.#hasRoom()) this.feed.offer(this.slots.free);
    if (this.#isDone()) this.slots.close();
  }

  /** Starts a download for each request that the queue gives, for as long as there is room. */
  #fillSlots(): void {
    while (this.#hasRoom()) {
      const request = this.scheduler.next();
      if (request === undefined) return;
      // The feed keeps count of the free slots, so tell it that one is being taken.
      this.feed.noteDownload();
      this.#download(request);
    }
  }

  #hasRoom(): boolean {
    if (this.stopReason || this.parts.needsBackout?.()) return false;
    return this.slots.free > 0;
  }

  /** Whether nothing is left that could give a page or a request. After a stop only jobs count. */
  #isDone(): boolean {
    if (this.stopReason) return this.slots.jobs.size === 0;
    return this.feed.isDone && this.slots.isOver(this.scheduler);
  }

  /**
   * Holds a slot for the download. However that ends, it frees the slot, hands the outcome on and
   * wakes. After a stop it does none of those, and the request counts as left over.
   */
  #download(request: Request): void {
    const slot = this.slots.take(request);
    this.parts.events?.report("slotTaken", request, slot);
    const downloading = deferWork(this.parts.reactor, () => this.parts.download(request));
    downloading.addBoth((outcome) => {
      if (this.stopReason) return;
      this.slots.release(slot);
      this.scheduler.release?.(request);
      this.parts.events?.report("slotFreed", request, slot, outcome);
      this.#handOn(request, outcome);
      this.wake();
    });
  }

  /**
   * A Request goes to `schedule`, and any other outcome to `scrape`. Either one runs as a job,
   * which keeps the crawl open. When the job ends, the request is acknowledged to the queue.
   */
  #handOn(request: Request, outcome: Outcome): void {
    const kind = outcome instanceof Request ? "redirect" : "callback";
    const endJob = this.slots.keepOpen(`the ${kind} of ${request.url}`);
    const working = deferWork(this.parts.reactor, () => {
      if (outcome instanceof Request) return this.schedule(outcome);
      return this.parts.scrape(request, outcome);
    });
    working.addErrback((error) => this.#reportError(error));
    // The errback above recovers, so this runs after a failure too, like `finally`.
    working.addCallback(() => {
      this.scheduler.acknowledge?.(request);
      endJob();
      this.wake();
    });
  }

  #reportError(error: Error): void {
    this.parts.events?.report("failed", undefined, "spider", error);
  }
}
