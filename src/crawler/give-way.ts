// While a generator has shown only one host, that host gets every slot. If it then stalls, the
// hosts that we find by looking ahead would have to wait out its whole timeout.
import type { FullSettings } from "#crawler/settings";
import type { Download } from "#download/chain";
import type { Engine } from "#engine/engine";
import { DownloadError, type Request } from "#http";

/** How much of its timeout a download has before it may be asked to give way. */
const SHARE_OF_TIMEOUT = 1 / 3;

/**
 * Times a download out early if it got its slot only because no other host was known, and now
 * keeps one waiting. It does so only to a GET that will be retried, with the whole timeout.
 */
export function givingWay(
  download: Download,
  { reactor, timeout, retryTimes }: FullSettings,
  getEngine: () => Engine,
): Download {
  const patience = Math.ceil(timeout * SHARE_OF_TIMEOUT);

  function mayHaveToGiveWay(request: Request): boolean {
    const { feed } = getEngine();
    if (feed.isDone || feed.hasManyHosts) return false;
    return request.method === "GET" && request.retries < retryTimes;
  }

  function keepsOthersWaiting(): boolean {
    const { feed, slots, scheduler } = getEngine();
    return feed.hasManyHosts && slots.free === 0 && scheduler.size > 0;
  }

  return (request, signal) => {
    if (!mayHaveToGiveWay(request)) return download(request, signal);
    return new Promise((resolve, reject) => {
      const downloading = Promise.resolve(download(request, signal));
      const timer = reactor.callLater(patience, () => {
        const reason = `Timeout after ${patience} ms, because other hosts wait for the slot`;
        if (keepsOthersWaiting()) reject(new DownloadError("timeout", reason, request));
      });
      void downloading.then(resolve, reject).finally(() => timer.cancel());
    });
  };
}
