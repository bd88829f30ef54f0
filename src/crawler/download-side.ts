import type { Crawl } from "#crawler/crawl";
import { reportExchanges, type Send } from "#crawler/exchanges";
import { givingWay } from "#crawler/give-way";
import { loadCache } from "#crawler/load-cache";
import { warnOfScrapyMeta } from "#crawler/scrapy-names";
import { chain, type Middleware, type Next } from "#download/chain";
import { unlessAllowed } from "#download/middleware/allow-status";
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
import type { Request } from "#http";

/** What a request passes on its way from a slot to the network, outermost first. */
export function buildDownload(crawl: Crawl): Next {
  const { settings, events, stopping, store, getEngine } = crawl;
  const { hosts, cookies } = store;
  const { reactor, retryTimes, userAgent, timeout } = settings;
  const onRetry = (request: Request, why: string): void => events.report("retried", request, why);
  const obeyRobots = settings.obeyRobots ? [buildRobots(crawl)] : [];
  const throttling = throttle(reactor, hosts);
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
    cookies,
    // Yours see each try as it is sent. One that answers from a cache skips the delay.
    ...settings.middlewares,
    throttling,
    ...store.downloadMiddlewares,
    stopping.refuseToSend,
  ];
  const exchange = settings.download ?? createDownload(settings, reactor);
  const download = givingWay(exchange, settings, getEngine);
  const send: Send = (request) => sendWithin(timeout, reactor, download, request);
  const network = reportExchanges(events, hosts, send);
  if (settings.cache === undefined) return chain(middlewares, network);

  // The cache stands just outside the delay, so that a hit does not wait.
  const place = middlewares.indexOf(throttling);
  const toSite = chain(middlewares.slice(place), network);
  return loadCache(settings.cache, crawl, middlewares.slice(0, place), toSite);
}

function buildRobots({ settings, events, store }: Crawl): Middleware {
  return robots({
    hosts: store.hosts,
    userAgent: settings.userAgent,
    retryTimes: settings.retryTimes,
    warn: (message) => events.report("warning", message),
    onAsk: (request, url) => events.report("robotsAsked", request, url),
    onRead: (request, crawlDelay) => events.report("robotsRead", request, crawlDelay),
  });
}
