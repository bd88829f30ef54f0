import { types } from "node:util";
import type { Crawl } from "#crawler/crawl";
import type { PageLimit } from "#crawler/page-limit";
import { CutOff } from "#crawler/stopping";
import type { Request } from "#http";
import { depth } from "#scrape/middleware/depth";
import { noFollow } from "#scrape/middleware/no-follow";
import { referer } from "#scrape/middleware/referer";
import { DropItem } from "#scrape/pipeline";
import { Scraper } from "#scrape/scraper";
import { snapshot } from "#scrape/snapshot";
import { toStreamMiddleware, type StreamMiddleware } from "#scrape/spider-middleware";

/** What a callback's outputs pass on their way to the queue, or to the reader of `items()`. */
export function buildScraper(crawl: Crawl, pageLimit: PageLimit): Scraper {
  const { spider, settings, events, items, stopping, store } = crawl;
  const ourMiddlewares = buildMiddlewares(crawl, pageLimit);
  // Yours are nearest to the callback, so a Request that one adds also gets a depth and a Referer.
  const yourMiddlewares = settings.spiderMiddlewares.map(toStreamMiddleware);
  const slowPipelines = [items.waitForRoom, ...settings.pipelines];

  return new Scraper({
    spider,
    callbackMiddlewares: [...ourMiddlewares, ...yourMiddlewares],
    errbackMiddlewares: ourMiddlewares,
    pipelines: [snapshot, ...slowPipelines.map((pipeline) => stopping.guardPipeline(pipeline))],
    onRequest(request, child) {
      // A page may give thousands, so a crawl in which nobody listens is spared the report.
      if (events.listenerCount("requested") > 0) events.report("requested", child, request);
      store.addRequest(request, child);
    },
    onItem(request, item) {
      store.addItem(request, item);
      events.report("item", request, item);
    },
    onError(request, error) {
      if (error instanceof CutOff) events.report("dropped", request, "stopped");
      else if (error instanceof DropItem) events.report("dropped", request, "pipeline");
      else events.report("failed", request, "spider", error);
    },
  });
}

/** Our own spider middleware, outermost first. */
function buildMiddlewares(crawl: Crawl, pageLimit: PageLimit): StreamMiddleware[] {
  const { spider, settings, events, stopping, store } = crawl;
  const onTooDeep = (request: Request, parent: Request): void => {
    events.report("dropped", request, "depth", parent);
  };
  const middlewares = [depth(settings.depthLimit, onTooDeep), referer];
  if (!settings.followLinks) middlewares.push(noFollow);
  middlewares.push(...store.spiderMiddlewares);
  // These two stand inside `depth`, so that they also see the Requests that it drops.
  if (settings.pageLimit < Infinity) {
    middlewares.push((response, outputs) => pageLimit.endEndlessCallback(response, outputs));
  }
  middlewares.push((response, outputs) => {
    const isGenerator = types.isGeneratorFunction(spider.userCallbackFor(response.request));
    const dropItem = (): void => events.report("dropped", response.request, "stopped");
    return stopping.guardOutputs(outputs, isGenerator, dropItem);
  });
  return middlewares;
}
