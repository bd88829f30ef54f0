// A store outside this process is loaded and opened only when the crawl begins. A link is what the
// Crawler holds from the start. It opens the store, passes each call on to it, and closes it.
import type { CrawlBasics } from "#crawler/crawl";
import { guardQueue } from "#crawler/guarded-queue";
import type { CrawlStore } from "#crawler/store/contract";
import { StoreEngine } from "#crawler/store/engine";
import { Receipts } from "#crawler/store/receipts";
import * as standIns from "#crawler/store/stand-ins";
import { CookieJar } from "#download/cookies/jar";
import type { Engine, EngineParts } from "#engine/engine";
import type { Item, Request } from "#http";
import { toError } from "#loop";
import type { Queue } from "#queue/queue";
import { WatchedHosts } from "#queue/watched-hosts";
import type { StartRequests } from "#spiders";
import { StoreError, type Store, type StoreParts } from "#stores/store";

type OpenStore = (parts: StoreParts) => Promise<Store>;

export class StoreLink implements CrawlStore {
  /** Undefined until it is open. */
  store: Store | undefined;
  readonly #getStore = (): Store => {
    if (this.store !== undefined) return this.store;
    throw new StoreError("The store is not open yet. Give the request from startRequests().");
  };
  readonly queue: Queue;
  readonly seen = standIns.seenOf(this.#getStore);
  readonly unfinished = standIns.unfinishedOf(this.#getStore);
  readonly hosts: WatchedHosts;
  readonly jar = new CookieJar();
  readonly cookies = standIns.cookiesOf(this.#getStore);
  readonly downloadMiddlewares = [standIns.throttleOf(this.#getStore)];
  readonly spiderMiddlewares = [standIns.waitFor(this.#getStore)];
  readonly isInMemory = false;
  hasBegun = false;
  /** The command sets this. It resolves to whether every item so far is safely in its outputs. */
  flushOutputs = async (): Promise<boolean> => true;
  readonly #crawl: CrawlBasics;
  readonly #openStore: OpenStore;
  readonly #receipts: Receipts;
  #opening: Promise<Store> | undefined;
  #closing: Promise<void> | undefined;

  constructor(crawl: CrawlBasics, openStore: OpenStore) {
    const { settings, items, stopping, fail } = crawl;
    this.#crawl = crawl;
    this.#openStore = openStore;
    this.#receipts = new Receipts(items, stopping);
    this.hosts = new WatchedHosts(settings.reactor.clock, settings.delay);
    const queue = standIns.queueOf(this.#getStore, () => this.store !== undefined);
    this.queue = guardQueue(queue, fail, () => this.#isTooLate);
  }

  get hasEarlierPages(): boolean {
    return this.store?.hasEarlierPages ?? false;
  }

  createEngine(parts: EngineParts): Engine {
    return new StoreEngine(parts, this);
  }

  /** Opens the store once, however often it is asked. */
  open(): Promise<Store> {
    this.#opening ??= this.#open();
    return this.#opening;
  }

  async openThen(next: () => Promise<void>): Promise<void> {
    const { items } = this.#crawl;
    this.hasBegun = true;
    const store = await this.open();
    if (store.items && items.hasReader) items.readFrom(store.items);
    await next();
  }

  startRequests(read: () => StartRequests): StartRequests {
    return this.#getStore().startRequests(read);
  }

  addRequest(page: Request, request: Request): void {
    this.#getStore().pages.addRequest(page, request);
  }

  addItem(page: Request, item: Item): void {
    const { pages } = this.#getStore();
    if (pages.addItem) pages.addItem(page, item);
    else this.#crawl.items.write(item);
  }

  noteCutShort(page: Request): void {
    this.#getStore().pages.noteCutShort(page);
  }

  noteScraped(page: Request): void {
    if (!this.#isTooLate) this.#getStore().pages.noteScraped?.(page);
  }

  /** Closes the store once, however often it is asked. If that fails, so does the crawl. */
  close(): Promise<void> {
    const fail = (thrown: unknown): void => this.#crawl.fail(toError(thrown));
    this.#closing ??= this.#getStore().close().catch(fail);
    return this.#closing;
  }

  async closeThen(next: () => Promise<void> | undefined): Promise<void> {
    await this.close();
    if (!this.#crawl.items.hasReader) await this.releaseItems();
    await next();
  }

  async releaseItems(): Promise<void> {
    await this.store?.items?.release();
  }

  async #open(): Promise<Store> {
    const { spider, settings, events, getEngine, fail } = this.#crawl;
    this.store = await this.#openStore({
      spider,
      reactor: settings.reactor,
      concurrency: settings.concurrency,
      engine: getEngine(),
      events,
      hosts: this.hosts,
      jar: this.jar,
      deliverItems: () => this.#deliverItems(),
      fail,
    });
    return this.store;
  }

  async #deliverItems(): Promise<boolean> {
    const areRead = await this.#receipts.whenRead();
    return areRead && this.flushOutputs();
  }

  /** After the cut-off, a callback may end without having given all that it has. */
  get #isTooLate(): boolean {
    return this.#crawl.stopping.graceEnded.called || this.#closing !== undefined;
  }
}

/** How the command reaches a Crawler's store. Undefined if the crawl lives in memory. */
export function linkOf(engine: Engine): StoreLink | undefined {
  if (engine instanceof StoreEngine && engine.link instanceof StoreLink) return engine.link;
  return undefined;
}

export function requireLink(engine: Engine): StoreLink {
  const link = linkOf(engine);
  if (link === undefined) throw new Error("This crawl lives in memory");
  return link;
}
