// Joins the parts of the cache. There are three ideas:
//   cache.ts      A request that only reads is answered from the disk, by its key.
//   recording.ts  A page with cookies goes only to a run that asks what the run that got it asked.
//   renewal.ts    A cookie from the disk is never sent to the site.
import once from "es-toolkit/compat/once";
import { chain, type Middleware, type Next } from "#download/chain";
import { NeverSent, SetAside } from "#download/errors";
import { HttpResponse, type Request } from "#http";
import { toError } from "#loop";
import { cache, onlyReads } from "#stores/cache/cache";
import { Memory, type CrawlParts } from "#stores/cache/memory";
import { forgetForm } from "#stores/cache/submission";
import { Visit } from "#stores/cache/visit";
import { WaitingRoom } from "#stores/cache/waiting-room";

/** In ms. To leave a recording of public pages costs no download, but only their order. */
const PATIENCE_FOR_PUBLIC_PAGES = 1000;

/** The folder as the user named it, and the one inside it that holds the entries. */
type Folder = { path: string; storePath: string };

/** The download for `loadCache`. The folder is made only when a reply is kept. */
export function withCache(
  { path, storePath }: Folder,
  parts: CrawlParts,
  outer: Middleware[],
  send: Next,
): Next {
  const { events } = parts;
  const { maxBodySize, timeout } = parts.settings;
  const memory = new Memory(storePath, parts);
  const room = new WaitingRoom(parts, (timeStuck) => {
    if (timeStuck === 0) return;
    for (const session of memory.sessions.bySite.values()) {
      const hasMuchToLose = session.followed.some(({ hasPersonalPages }) => hasPersonalPages);
      const patience = hasMuchToLose ? timeout : Math.min(timeout, PATIENCE_FOR_PUBLIC_PAGES);
      if (timeStuck > patience) session.giveUp();
    }
  });

  const onWriteError = once((error: Error) => {
    events.report("warning", `Pages are not being kept in the cache ${path}: ${error.message}`);
  });

  events.on("closed", () => {
    try {
      memory.sessions.save(memory.queuedByUrl.values());
    } catch (thrown) {
      onWriteError(toError(thrown));
    }
  });

  async function answer(visit: Visit, request: Request): ReturnType<Next> {
    const onHit = (): void => events.report("cacheHit", request);
    const loginOf = (): string => visit.login;
    const fromDisk = cache({ store: visit, loginOf, maxBodySize, onHit, onWriteError });
    try {
      const result = await fromDisk(request, () => visit.send(send));
      visit.end(result instanceof HttpResponse ? result : undefined);
      return result;
    } catch (thrown) {
      if (thrown instanceof NeverSent) visit.expectAgain();
      else visit.end(undefined);
      throw thrown;
    } finally {
      // A cache that is read-only must not cost the reply.
      if (!onlyReads(request)) await forgetForm(memory, request).catch(() => {});
    }
  }

  // A request that must wait leaves by way of the outer middlewares, and later passes them afresh.
  // So it gets the cookies that the jar has by then.
  return async (request) => {
    const hasWaited = room.noteArrival(request);
    let early: { visit: Visit; error: SetAside } | undefined;

    async function answerInTurn(sent: Request): ReturnType<Next> {
      if (early === undefined) {
        const visit = new Visit(memory, sent);
        const isAhead = !hasWaited && room.hasReturning;
        if (visit.takeTurn(isAhead)) return answer(visit, sent);
        early = { visit, error: new SetAside("It waits for its turn in the cache", request) };
      }
      throw early.error;
    }

    // Whatever a middleware makes of that error, the request waits.
    try {
      const result = await chain(outer, answerInTurn)(request);
      if (early === undefined) return result;
    } catch (thrown) {
      if (early === undefined) throw thrown;
    }
    early.visit.waitForTurn(room.add(request));
    throw early.error;
  };
}
