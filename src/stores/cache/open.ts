// Joins the parts of the cache into the one middleware that the Crawler uses.
import once from "es-toolkit/compat/once";
import type { Middleware } from "#download/chain";
import type { Events } from "#engine/events";
import { HttpResponse, type Request } from "#http";
import type { Reactor } from "#loop";
import { cache, onlyReads } from "#stores/cache/cache";
import { Disk } from "#stores/cache/disk";
import { storePathIn } from "#stores/cache/folder";
import { createMemory } from "#stores/cache/memory";
import { submit } from "#stores/cache/submission";
import { Visit } from "#stores/cache/visit";

export interface CacheSettings {
  reactor: Reactor;
  maxBodySize: number;
}

/** Throws at once if the folder is not ours to use. It is made only when a reply is kept. */
export function openCache(folder: string, settings: CacheSettings, events: Events): Middleware {
  const { reactor, maxBodySize } = settings;
  const storePath = storePathIn(folder);
  const memory = createMemory(new Disk(storePath, reactor), events);

  const onHit = (request: Request): void => events.report("cacheHit", request);
  const onWriteError = once((error: Error) => {
    events.report("warning", `Pages are not being kept in the cache ${folder}: ${error.message}`);
  });

  return async (request, next) => {
    if (!onlyReads(request)) return submit(memory, request, next);

    const visit = new Visit(memory, request);
    const loginOf = (): string => visit.login;
    const answer = cache({ store: visit, loginOf, maxBodySize, onHit, onWriteError });
    let response: HttpResponse | undefined;
    try {
      const result = await answer(request, next);
      if (result instanceof HttpResponse) response = result;
      return result;
    } finally {
      visit.end(response);
    }
  };
}
