// Lets Node load the rules ahead of a save, all but the learner's file. Node runs no module until it
// has them all, so nothing happens until the runner names the verdict's file.
import { register } from "node:module";
import { text } from "node:stream/consumers";
import { MessageChannel } from "node:worker_threads";
import "./swap.ts";

const { port1: toHooks, port2: fromHere } = new MessageChannel();
register("./stand-by-hooks.ts", import.meta.url, { data: fromHere, transferList: [fromHere] });

async function goOnWhenTold(): Promise<void> {
  const verdictFile = await text(process.stdin);
  // With no name, the runner has ended.
  if (verdictFile === "") process.exit();
  process.env.EXERCISE_VERDICT = verdictFile;
  await import("./before-suite.ts");
  toHooks.postMessage("go on");
}

void goOnWhenTold();
