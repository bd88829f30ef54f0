// Workers share a crawl if they arrive at the same name for it.
import { hash } from "node:crypto";
import type { Spider } from "#spiders";
import { identify } from "#stores/identity";

/**
 * The key of the crawl's head, such as "crazy-scrapy:Books-3fa9c2d17b04". Arguments and start URLs
 * may hold secrets, so they appear only in the hash.
 */
export function nameOfCrawl(spider: Spider, label: string): string {
  const identity = JSON.stringify([identify(spider), label]);
  // With only these characters, the name is safe in a shell and in a pattern of keys.
  const readableName = spider.name.replace(/[^\w.]+/g, "-").slice(0, 40);
  const words = [readableName, label, hash("sha256", identity).slice(0, 12)];
  return `crazy-scrapy:${words.filter((word) => word !== "").join("-")}`;
}
