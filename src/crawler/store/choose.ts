import type { CrawlBasics } from "#crawler/crawl";
import type { CrawlStore } from "#crawler/store/contract";
import { StoreLink } from "#crawler/store/link";
import { memoryStore } from "#crawler/store/memory";
import type { Store, StoreParts } from "#stores/store";

/** The store that the settings name. The code of the others is never loaded. */
export function chooseStore(crawl: CrawlBasics): CrawlStore {
  const { job, redis } = crawl.settings;
  if (job !== undefined) return new StoreLink(crawl, (parts) => loadJob(job, parts));
  if (redis !== undefined) return new StoreLink(crawl, (parts) => loadRedis(redis, parts));
  return memoryStore(crawl);
}

async function loadJob(folder: string, parts: StoreParts): Promise<Store> {
  const { openJob } = await import("#stores/job/job");
  return openJob(folder, parts);
}

async function loadRedis(url: string, parts: StoreParts): Promise<Store> {
  const { requireLibraries } = await import("#stores/redis/libraries");
  await requireLibraries();
  const { openRedisStore } = await import("#stores/redis/store");
  return openRedisStore(url, parts);
}
