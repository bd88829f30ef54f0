import { recordTimeline } from "#cli/timeline";
import type { Engine } from "crazy-scrapy";

/** Call it before a crawl. The function that it gives prints the crawl's timeline. */
export function watch(engine: Engine): () => void {
  const draw = recordTimeline(engine);
  return () => console.log(`\n${draw()}\n`);
}
