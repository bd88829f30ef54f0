// A `startRequests()` generator is read a little at a time. If its first requests are all for one
// host, that host gets every slot. If that host then stalls, the hosts further on in the generator
// would get no slot until its downloads time out.
import type { FullSettings } from "#crawler/settings";
import type { Download } from "#download/chain";
import type { Engine } from "#engine/engine";
import { DownloadError, type Request } from "#http";

/** How much of its timeout a download has before it may be asked to give way. */
const SHARE_OF_TIMEOUT = 1 / 3;

/**
 * Times a download out early if it started when only one host was known, and another host now needs
 * its slot. Only a GET with a retry left is cut short. The retry gets the full timeout.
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
