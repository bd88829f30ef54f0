import type { Middleware, Next } from "#download/chain";
import { TryLater } from "#download/errors";
import { RobotsFile } from "#download/robots/file";
import { DownloadError, type Request } from "#http";
import { toError } from "#loop";
import type { Host, Hosts } from "#queue/hosts";

/** From this many ms up, a Crawl-delay would look like a hang if nothing were said. */
const NOTABLE_CRAWL_DELAY = 30_000;

export interface RobotsParts {
  hosts: Hosts;
  userAgent: string;
  retryTimes: number;
  warn(message: string): void;
  /** These hear of each fetch of a file, and of its rules. `request` is the one that needs them. */
  onAsk(request: Request, url: string): void;
  onRead(request: Request, crawlDelay: number): void;
}

/**
 * Refuses the pages that their origin's robots.txt disallows. The first request for an origin
 * fetches the file in its own slot, and the host's other requests stay in the queue meanwhile.
 */
export function robots(parts: RobotsParts): Middleware {
  const { hosts, userAgent, retryTimes, warn, onAsk, onRead } = parts;
  const files = new Map<string, RobotsFile>();
  /** The fetches under way, which a request joins if a custom queue lets it through. */
  const fetches = new Map<RobotsFile, Promise<void>>();

  function fileFor(request: Request): RobotsFile {
    const { origin } = new URL(request.url);
    let file = files.get(origin);
    if (file === undefined) {
      file = new RobotsFile(origin, userAgent, hosts.clock);
      files.set(origin, file);
    }
    return file;
  }

  /** A failure here counts as a failed try of `request`, so the retry middleware handles both. */
  async function joinOrStartFetch(file: RobotsFile, request: Request, next: Next): Promise<void> {
    const fetchFile: Next = (fileRequest) => {
      onAsk(request, fileRequest.url);
      return next(fileRequest);
    };
    try {
      let fetching = fetches.get(file);
      if (fetching === undefined) {
        fetching = fetchHoldingHost(file, request, fetchFile).finally(() => fetches.delete(file));
        fetches.set(file, fetching);
      }
      await fetching;
    } catch (thrown) {
      const cause = toError(thrown);
      const error = new DownloadError("robots", `robots.txt failed: ${cause.message}`, request);
      error.cause = cause;
      throw error;
    }
    if (file.rules !== undefined) onRead(request, file.rules.crawlDelay);
  }

  function fetchHoldingHost(file: RobotsFile, request: Request, next: Next): Promise<void> {
    const host = hosts.of(request.url);
    return host.holdDuring(async () => {
      const isLastTry = request.retries >= retryTimes;
      await file.ask(next, isLastTry);
      obeyCrawlDelay(host, request, file.rules?.crawlDelay ?? 0);
    });
  }

  function obeyCrawlDelay(host: Host, request: Request, crawlDelay: number): void {
    host.slowDownTo(crawlDelay);
    if (crawlDelay < NOTABLE_CRAWL_DELAY) return;
    const { hostname } = new URL(request.url);
    warn(`${hostname} asks for a Crawl-delay of ${crawlDelay / 1000} s before each page`);
  }

  function refuseIfDisallowed(file: RobotsFile, request: Request): void {
    if (file.rules === undefined || file.rules.allows(request.url)) return;
    throw new DownloadError("robots", "Disallowed by robots.txt", request);
  }

  /**
   * The host may not be ready: fetching robots.txt began its gap, or the file redirects to a host
   * that must wait. If so, this frees the slot and sends the request back to the queue.
   */
  function stepBackIfNotReady(file: RobotsFile, request: Request): void {
    const { readyAt } = hosts.of(file.movedTo ?? request.url);
    const wait = readyAt - hosts.clock.now();
    if (wait <= 0) return;
    let firstInLine = request.replace({ priority: request.priority + 1 });
    if (file.movedTo !== undefined) {
      // None of this host's pages can go before the file has come.
      hosts.of(request.url).pauseFor(wait);
      firstInLine = firstInLine.replace({ notBefore: readyAt });
    }
    throw new TryLater("It fetched robots.txt, and waits for its host", firstInLine);
  }

  return async (request, next) => {
    const file = fileFor(request);
    if (file.movedTo !== undefined) stepBackIfNotReady(file, request);
    // It goes round again if the file is redirected.
    while (file.rules === undefined) {
      await joinOrStartFetch(file, request, next);
      // A page that is refused need not wait for its turn first.
      refuseIfDisallowed(file, request);
      stepBackIfNotReady(file, request);
    }
    refuseIfDisallowed(file, request);
    return next(request);
  };
}
