import type { CrawlBasics } from "#crawler/crawl";
import { guardQueue } from "#crawler/guarded-queue";
import type { CrawlStore } from "#crawler/store/contract";
import { CookieJar } from "#download/cookies/jar";
import { cookies } from "#download/middleware/cookies";
import { Engine } from "#engine/engine";
import { HostQueue } from "#queue/host-queue";
import { Hosts } from "#queue/hosts";
import type { Queue } from "#queue/queue";

/** The default store. It passes everything straight on, and nothing in it outlives the crawl. */
export function memoryStore(crawl: CrawlBasics): CrawlStore {
  const { settings, stats, items, getEngine } = crawl;
  const hosts = new Hosts(settings.reactor.clock, settings.delay);
  const jar = new CookieJar();
  return {
    queue: chooseQueue(crawl, hosts),
    seen: settings.seen ?? new Set(),
    unfinished: new Set<string>(),
    hosts,
    jar,
    cookies: cookies(jar),
    downloadMiddlewares: [],
    spiderMiddlewares: [],
    isInMemory: true,
    get hasBegun() {
      return stats.scheduled > 0;
    },
    hasEarlierPages: false,
    createEngine: (parts) => new Engine(parts),
    openThen: (next) => next(),
    startRequests: (read) => read(),
    addRequest: (page, request) => getEngine().schedule(request, page),
    addItem: (_page, item) => items.write(item),
    noteCutShort: () => {},
    noteScraped: () => {},
    closeThen: (next) => next(),
    releaseItems: async () => {},
  };
}

function chooseQueue({ settings, getEngine, fail }: CrawlBasics, hosts: Hosts): Queue {
  const { reactor, queue } = settings;
  if (queue === undefined) return new HostQueue(reactor, hosts);
  return guardQueue(queue, fail, () => getEngine().slots.closed.called);
}
