// A generator of start requests is read only as slots free up. But if the next ones are all for a
// host that keeps us waiting, the other hosts wait behind it unread. This notices such a host.
import type { Crawl } from "#crawler/crawl";
import type { Next } from "#download/chain";
import { SetAside, TryLater } from "#download/errors";
import { isTemporary } from "#download/failures";
import type { StartFeed } from "#engine/start-feed";
import type { Reactor } from "#loop";
import type { Host } from "#queue/hosts";

/** A download that takes this many ms may have stalled. */
const SLOW_DOWNLOAD = 1000;

/** The same `send`, but it is watched for as long as start requests are left to read. */
export function lookingAhead({ settings, store, getEngine }: Crawl, send: Next): Next {
  return (request) => {
    const { feed } = getEngine();
    if (feed.isDone) return send(request);
    const host = store.hosts.of(request.url);
    return lookAheadOnWait(feed, settings.reactor, host, () => send(request));
  };
}

/** Downloads the request. If that is slow, or will be followed by a wait, the feed looks ahead. */
async function lookAheadOnWait(
  feed: StartFeed,
  reactor: Reactor,
  host: Host,
  download: () => ReturnType<Next>,
): ReturnType<Next> {
  const timer = reactor.callLater(SLOW_DOWNLOAD, () => feed.lookAhead());
  try {
    return await download();
  } catch (error) {
    // A request that is set aside does not wait for its host.
    if (error instanceof SetAside) throw error;
    if (error instanceof TryLater || isTemporary(error)) feed.lookAhead();
    throw error;
  } finally {
    timer.cancel();
    const imposesWait = host.gap > 0 || host.readyAt > reactor.clock.now();
    if (imposesWait) feed.lookAhead();
  }
}
