// Joins the parts of the cache into the one middleware that the Crawler uses. There are three ideas:
//   cache.ts    A request that only reads is answered from the disk, by its key.
//   story.ts    An entry is given only to a crawl that did the same things to get there.
//   renewal.ts  A cookie from the disk is never sent to the site.
import once from "es-toolkit/compat/once";
import type { Middleware, Next } from "#download/chain";
import { HttpResponse } from "#http";
import { cache, onlyReads } from "#stores/cache/cache";
import { storePathIn } from "#stores/cache/folder";
import { createMemory, type CrawlParts } from "#stores/cache/memory";
import { sendForReal } from "#stores/cache/renewal";
import { submit } from "#stores/cache/submission";
import { Visit } from "#stores/cache/visit";

/** Throws at once if the folder is not ours to use. It is made only when a reply is kept. */
export function openCache(folder: string, parts: CrawlParts): Middleware {
  const { settings, events } = parts;
  const { maxBodySize } = settings;
  const memory = createMemory(storePathIn(folder), parts);

  const onWriteError = once((error: Error) => {
    events.report("warning", `Pages are not being kept in the cache ${folder}: ${error.message}`);
  });

  return async (request, next) => {
    const toSite: Next = (sent) => sendForReal(memory, sent, next);
    if (!onlyReads(request)) return submit(memory, request, toSite);

    const visit = new Visit(memory, request);
    const loginOf = (): string => visit.login;
    function onHit(): void {
      visit.acceptHit();
      events.report("cacheHit", request);
    }
    const answer = cache({ store: visit, loginOf, maxBodySize, onHit, onWriteError });
    let response: HttpResponse | undefined;
    try {
      const result = await answer(request, toSite);
      if (result instanceof HttpResponse) response = result;
      return result;
    } finally {
      visit.end(response);
    }
  };
}
