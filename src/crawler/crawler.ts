import type { Crawl, CrawlBasics } from "#crawler/crawl";
import { ItemStream } from "#crawler/item-stream";
import { setCrawlerOf } from "#crawler/own-crawler";
import { warnOfDelayInSeconds } from "#crawler/scrapy-names";
import { resolveSettings, type FullSettings, type Settings } from "#crawler/settings";
import { SpiderHooks } from "#crawler/spider-hooks";
import { startRequestsOf } from "#crawler/start-requests";
import { Stopping } from "#crawler/stopping";
import { chooseStore } from "#crawler/store/choose";
import type { CrawlStore } from "#crawler/store/contract";
import { buildEngine } from "#crawler/wiring";
import type { Engine } from "#engine/engine";
import { Events } from "#engine/events";
import type { Item } from "#http";
import { createLog, logEvents } from "#observers/log";
import { collectStats, type Stats } from "#observers/stats";
import { startWatchdog } from "#observers/watchdog";
import { findMistakes, findUnreadArguments, type Spider, type StartRequests } from "#spiders";

// Files in spiders/ are not allowed to import Crawler, so `Spider.crawler` is declared here.
declare module "#spiders/spider" {
  interface Spider {
    /** The Crawler that this spider was last given to. It is not yet set in field initialisers. */
    crawler: Crawler;
  }
}

const REACTOR_STOPPED = "The reactor stopped before the crawl. Each Crawler needs its own.";

/** One crawl by one spider. `T` is the type of its items. */
export class Crawler<T extends object = Item> {
  readonly settings: FullSettings;
  readonly events = new Events();
  readonly stats = collectStats(this.events);
  readonly engine: Engine;
  readonly #spider: Spider;
  readonly #items: ItemStream;
  readonly #stopping: Stopping;
  readonly #store: CrawlStore;
  readonly #hooks: SpiderHooks;
  /** Steps to run before the crawl starts. Other parts, such as the cache, add to this list. */
  readonly #preparations: (() => Promise<void>)[] = [];
  #running: Promise<Stats> | undefined;
  /** Why the crawl could not go on, if it could not. */
  #failure: Error | undefined;

  constructor(spider: Spider, settings: Settings<T> = {}) {
    if (typeof spider?.startRequests !== "function") {
      throw new TypeError("A Crawler takes a spider: new MySpider()");
    }
    this.#spider = spider;
    this.settings = resolveSettings(spider.settings, settings);
    this.#items = new ItemStream(this.settings.concurrency);
    this.#stopping = new Stopping(this.settings.reactor);
    const basics: CrawlBasics = {
      spider,
      settings: this.settings,
      events: this.events,
      stats: this.stats,
      items: this.#items,
      stopping: this.#stopping,
      preparations: this.#preparations,
      getEngine: () => this.engine,
      fail: (error) => this.#fail(error),
    };
    this.#store = chooseStore(basics);
    const crawl: Crawl = { ...basics, store: this.#store };
    this.engine = buildEngine(crawl);
    this.#hooks = new SpiderHooks(crawl, this.engine);
    setCrawlerOf(spider, this);
    // The log warns if a crawl ends with no items, unless the crawl resumes an earlier run.
    const isResumed = (): boolean => this.#store.hasEarlierPages;
    logEvents(this.events, this.stats, createLog(this.settings), isResumed);
  }

  /**
   * Runs the crawl. A second call gives the same promise. The promise rejects if the crawl cannot
   * run, or if the spider's `closed()` throws.
   */
  crawl(): Promise<Stats> {
    this.#running ??= this.#run();
    return this.#running;
  }

  /** Runs the crawl no faster than its items are read. Leaving the loop stops it. */
  async *items(): AsyncGenerator<T, void> {
    if (this.#items.hasReader || this.#store.hasBegun) {
      throw new Error("items() must start the crawl. Make a new Crawler.");
    }
    this.#items.hasReader = true;
    const crawling = this.crawl();
    // End the stream whether the crawl succeeds or fails.
    const endItems = (): void => this.#items.end();
    void crawling.then(endItems, endItems);
    try {
      while (true) {
        const item = await this.#items.read();
        if (item === undefined) return;
        // Downloads pause while the item stream is full. It has room now, so wake the Engine.
        this.engine.wake();
        // Only the user knows that the spider gives items of this type.
        yield item as T;
      }
    } finally {
      // Fire the Deferred that says that the reader has left its loop.
      this.#items.readerLeft.callback();
      this.stop();
      // Wait for the crawl to end, and throw if it failed. Either way, tell the store that no more
      // items will be read.
      await crawling.finally(() => this.#store.releaseItems());
    }
  }

  /** Ends the crawl. Running callbacks and pipelines get half a second to finish. */
  stop(): void {
    // A callback waits while the item stream is full. Raise the limit, so that it can finish.
    this.#items.makeRoomForStop();
    void this.#stopping.stop(this.engine);
  }

  #fail(error: Error): void {
    this.#failure ??= error;
    this.stop();
  }

  async #run(): Promise<Stats> {
    if (this.settings.reactor.isStopped) throw new Error(REACTOR_STOPPED);
    this.events.report("started", this.#spider, this.settings);
    for (const mistake of findMistakes(this.#spider)) this.events.report("warning", mistake);
    warnOfDelayInSeconds(this.events, this.settings.delay);
    // Point `spider.crawler` at us again: a Crawler made after ours may have overwritten it.
    setCrawlerOf(this.#spider, this);

    for (const prepare of this.#preparations) await prepare();
    await this.#store.openThen(() => this.#runEngine());

    if (this.#failure) throw this.#failure;
    // The Engine gives a reason when it closes. With none, the Reactor was stopped before that.
    if (this.stats.reason === undefined) throw new Error(REACTOR_STOPPED);
    if (this.#hooks.closedError) throw this.#hooks.closedError;
    this.#warnOfUnreadArguments();
    return this.stats;
  }

  async #runEngine(): Promise<void> {
    const { reactor } = this.settings;
    this.#watchForStalls();

    const startRequests = () => this.#startRequests();
    // One chain: the spider's `opened()`, the crawl, the close, and then the Reactor's stop.
    const chain = this.#hooks.open();
    chain.addCallback(() => this.engine.crawl({ startRequests }));
    chain.addErrback((error) => this.#fail(error));
    chain.addCallback(() => this.#close());
    chain.addCallback(() => reactor.stop());
    await reactor.run();

    // If somebody else stopped the Reactor, the chain never reached its `#close`, so close here.
    // Closing a second time does nothing.
    await this.#close();
  }

  #startRequests(): StartRequests {
    if (this.#hooks.wasStoppedWhileOpening) return [];
    const { followLinks } = this.settings;
    const readFromSpider = (): StartRequests => startRequestsOf(this.#spider, followLinks);
    // The store decides which of the spider's start requests this run should schedule.
    return this.#store.startRequests(readFromSpider);
  }

  #close(): Promise<void> | undefined {
    // After a stop, a callback may still be running and giving items. Remove the listeners, so that
    // those late items do not change the stats.
    this.events.removeAllListeners();
    return this.#store.closeThen(() => {
      const { reason } = this.stats;
      if (this.#failure || reason === undefined) return this.#hooks.close("failed");
      return this.#hooks.close(reason);
    });
  }

  /**
   * Warns of spider arguments that were never read. `closed()` may read one, so this runs after it.
   * The listeners are gone by then, so this writes straight to the log.
   */
  #warnOfUnreadArguments(): void {
    const log = createLog(this.settings);
    for (const warning of findUnreadArguments(this.#spider)) log("warn", warning);
  }

  #watchForStalls(): void {
    startWatchdog({
      engine: this.engine,
      stats: this.stats,
      log: createLog(this.settings),
      timeout: this.settings.timeout,
      waitsForReader: () => this.#items.waitsForReader,
      itemsRead: () => this.#items.itemsRead,
      pendingHook: () => this.#hooks.pending,
    });
  }
}
