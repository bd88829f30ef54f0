import type { Crawl } from "#crawler/crawl";
import type { Middleware, Next } from "#download/chain";
import { storePathIn } from "#stores/cache/folder";

/**
 * Gives a download in which the cache stands between the `outer` middlewares and `send`. Throws at
 * once if the folder is not ours to use. The cache's code is loaded when the crawl starts.
 */
export function loadCache(path: string, crawl: Crawl, outer: Middleware[], send: Next): Next {
  const storePath = storePathIn(path);
  let download: Next | undefined;
  crawl.preparations.push(async () => {
    const { withCache } = await import("#stores/cache/open");
    download = withCache({ path, storePath }, crawl, outer, send);
  });
  return (request) => {
    if (download === undefined) throw new Error("The cache opens when the crawl starts");
    return download(request);
  };
}
