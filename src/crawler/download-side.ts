import { reportExchanges, type Send } from "#crawler/exchanges";
import { givingWay } from "#crawler/give-way";
import { warnOfScrapyMeta } from "#crawler/scrapy-names";
import type { FullSettings } from "#crawler/settings";
import type { Stopping } from "#crawler/stopping";
import { noteRedirects, type StoreLink } from "#crawler/store-link";
import { chain, type Middleware, type Next } from "#download/chain";
import type { CookieJar } from "#download/cookies/jar";
import { unlessAllowed } from "#download/middleware/allow-status";
import { cookies as cookiesInJar } from "#download/middleware/cookies";
import { defaultHeaders } from "#download/middleware/default-headers";
import { metaRefresh } from "#download/middleware/meta-refresh";
import { redirect } from "#download/middleware/redirect";
import { completeReplacement } from "#download/middleware/replacement";
import { retry } from "#download/middleware/retry";
import { robots } from "#download/middleware/robots";
import { rejectErrorStatus } from "#download/middleware/status";
import { throttle } from "#download/middleware/throttle";
import { createDownload } from "#download/network/download";
import { sendWithin } from "#download/timeout";
import type { Engine } from "#engine/engine";
import type { Events } from "#engine/events";
import type { Request } from "#http";
import type { Hosts } from "#queue/hosts";
import { openCache } from "#stores/cache/open";

export interface DownloadSide {
  settings: FullSettings;
  events: Events;
  hosts: Hosts;
  jar: CookieJar;
  stopping: Stopping;
  store: StoreLink | undefined;
  /** The Engine is made later, from this download. */
  getEngine(): Engine;
}

/** What a request passes on its way from a slot to the network, outermost first. */
export function buildDownload(side: DownloadSide): Next {
  const { settings, events, hosts, jar, stopping, store } = side;
  const { reactor, retryTimes, userAgent, timeout } = settings;
  const onRetry = (request: Request, why: string): void => events.report("retried", request, why);
  const obeyRobots = settings.obeyRobots ? [buildRobots(side)] : [];
  const cache = settings.cache === undefined ? [] : [openCache(settings.cache, side)];
  const cookies = store?.cookies ?? cookiesInJar;
  warnOfScrapyMeta(events);

  const middlewares: Middleware[] = [
    completeReplacement,
    retry({ reactor, retryTimes, onRetry }),
    unlessAllowed(metaRefresh),
    unlessAllowed(rejectErrorStatus),
    // robots.txt itself is fetched through all that follows.
    ...obeyRobots,
    unlessAllowed(redirect),
    defaultHeaders(userAgent),
    cookies(jar),
    // Yours see each try as it is sent. One that answers from a cache skips the delay.
    ...settings.middlewares,
    ...cache,
    throttle(reactor, hosts),
    stopping.refuseToSend,
  ];
  if (store) {
    middlewares.unshift(noteRedirects(store));
    middlewares.splice(middlewares.indexOf(stopping.refuseToSend), 0, store.throttle);
  }
  const exchange = settings.download ?? createDownload(settings, reactor);
  const download = givingWay(exchange, settings, () => side.getEngine());
  const send: Send = (request) => sendWithin(timeout, reactor, download, request);
  return chain(middlewares, reportExchanges(events, hosts, send));
}

function buildRobots({ settings, events, hosts }: DownloadSide): Middleware {
  return robots({
    hosts,
    userAgent: settings.userAgent,
    retryTimes: settings.retryTimes,
    warn: (message) => events.report("warning", message),
    onAsk: (request, url) => events.report("robotsAsked", request, url),
    onRead: (request, crawlDelay) => events.report("robotsRead", request, crawlDelay),
  });
}
