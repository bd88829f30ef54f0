import { parseArgs } from "node:util";
import { recordTimeline } from "#observers/timeline";
import type { Engine } from "crazy-scrapy";

const { replay } = parseArgs({ options: { replay: { type: "string" } }, strict: false }).values;
const startReplay = replay === undefined ? undefined : await prepareFor(replay);

/**
 * Call it before a crawl. The function that it gives prints the crawl's timeline. If the program
 * was given `--replay FILE`, the last engine watched is also written there as a page.
 */
export function watch(engine: Engine): () => void {
  startReplay?.(engine);
  const draw = recordTimeline(engine);
  return () => console.log(`\n${draw()}\n`);
}

/** Ends the program with one line if the path will not do, before the lesson prints anything. */
async function prepareFor(path: string | boolean): Promise<(engine: Engine) => void> {
  if (typeof path !== "string" || path === "") refuse("--replay needs a file, such as crawl.html.");
  const { prepareReplay, recordReplay } = await import("#cli/replay/save");
  let save: (() => void) | undefined;
  attempt(() => prepareReplay(path));
  // On exit, so that a crawl that hangs or never closes has a replay too.
  process.on("exit", () => {
    if (save === undefined) return;
    attempt(save);
    console.error(`Open ${path} in a browser to step through the crawl.`);
  });
  return (engine) => {
    save = recordReplay(engine, path);
  };
}

function attempt(action: () => void): void {
  try {
    action();
  } catch (thrown) {
    refuse(thrown instanceof Error ? thrown.message : String(thrown));
  }
}

function refuse(reason: string): never {
  console.error(`error: ${reason}`);
  process.exit(1);
}
