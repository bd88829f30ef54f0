// What the files of this folder share for the length of one crawl.
import type { ItemStream } from "#crawler/item-stream";
import type { FullSettings } from "#crawler/settings";
import type { Stopping } from "#crawler/stopping";
import type { CrawlStore } from "#crawler/store/contract";
import type { Engine } from "#engine/engine";
import type { Events } from "#engine/events";
import type { Stats } from "#observers/stats";
import type { Spider } from "#spiders";

export interface CrawlBasics {
  spider: Spider;
  settings: FullSettings;
  events: Events;
  stats: Stats;
  items: ItemStream;
  stopping: Stopping;
  /** What must be done before the crawl starts, such as loading code. A part may add to it. */
  preparations: (() => Promise<void>)[];
  /** The Engine is built last, so ask for it only when it is needed. */
  getEngine: () => Engine;
  /** Ends the crawl with this error. */
  fail: (error: Error) => void;
}

export interface Crawl extends CrawlBasics {
  store: CrawlStore;
}
