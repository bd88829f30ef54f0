import type { CookieJar } from "#download/cookies/jar";
import type { Events } from "#engine/events";
import type { Reactor } from "#loop";
import { Disk } from "#stores/cache/disk";
import { CookieSources } from "#stores/cache/cookie-sources";
import { Progress } from "#stores/cache/progress";
import { Sessions } from "#stores/cache/sessions";
import { Shelves } from "#stores/cache/shelves";

/** All that the requests of one run share. */
export interface Memory {
  disk: Disk;
  shelves: Shelves;
  progress: Progress;
  sessions: Sessions;
  cookieSources: CookieSources;
  /** True if a store hands the jar to other processes, which could not tell stand-ins from cookies. */
  isJarShared: boolean;
}

export interface CrawlParts {
  settings: { reactor: Reactor; maxBodySize: number };
  events: Events;
  jar: CookieJar;
  /** The job or the Redis crawl, if there is one. */
  store: object | undefined;
}

export function createMemory(storePath: string, parts: CrawlParts): Memory {
  const { settings, events, jar, store } = parts;
  const disk = new Disk(storePath, settings.reactor);
  const cookieSources = new CookieSources();
  events.on("slotTaken", (request) => cookieSources.noteGiven(request));
  return {
    disk,
    shelves: new Shelves(disk),
    progress: new Progress(events),
    sessions: new Sessions(jar),
    cookieSources,
    isJarShared: store !== undefined,
  };
}
