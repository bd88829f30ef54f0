import { randomUUID } from "node:crypto";
import memoize from "es-toolkit/compat/memoize";
import { siteOf } from "#download/cookies/cookie";
import type { Engine } from "#engine/engine";
import type { Events } from "#engine/events";
import type { Request } from "#http";
import type { Reactor } from "#loop";
import { CookieSources } from "#stores/cache/cookie-sources";
import { Disk } from "#stores/cache/disk";
import type { Renewal } from "#stores/cache/renewal";
import { Sessions } from "#stores/cache/sessions";

export interface CrawlParts {
  settings: { reactor: Reactor; maxBodySize: number; timeout: number };
  events: Events;
  store: { isInMemory: boolean };
  getEngine(): Engine;
}

/** All that the requests of one run share. */
export class Memory {
  readonly run = randomUUID();
  readonly disk: Disk;
  readonly sessions: Sessions;
  readonly renewalsBySite = new Map<string, Renewal>();
  readonly cookieSources = new CookieSources();
  readonly entryNamesByUrl = new Map<string, string>();
  readonly queuedByUrl = new Map<string, Request>();
  readonly siteOfOrigin: (origin: string) => string = memoize((origin: string) =>
    siteOf(new URL(origin)),
  );
  readonly robotsUrls = new Set<string>();
  /** True if a store hands the jar to other processes, which could not tell stand-ins from cookies. */
  readonly isJarShared: boolean;

  constructor(storePath: string, { settings, events, store }: CrawlParts) {
    this.disk = new Disk(storePath, settings.reactor);
    this.sessions = new Sessions(storePath);
    this.isJarShared = !store.isInMemory;
    events.on("slotTaken", (request) => this.cookieSources.noteGiven(request));
    events.on("robotsAsked", (_request, url) => this.robotsUrls.add(url));
    if (this.isJarShared) return;
    events.on("scheduled", (request) => this.queuedByUrl.set(request.url, request));
    events.on("slotTaken", (request) => this.queuedByUrl.delete(request.url));
  }
}
