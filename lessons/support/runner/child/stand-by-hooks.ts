// Node runs this on a thread of its own, and asks it for the source of every module.
import { once } from "node:events";
import type { InitializeHook, LoadHook } from "node:module";
import type { MessagePort } from "node:worker_threads";

const WORK = new URL("../../../work/", import.meta.url).href;
/** Every test file imports this, so even one that never imports the learner's file must wait. */
const SUITE = new URL("suite.ts", import.meta.url).href;

let told: Promise<unknown> | undefined;

export const initialize: InitializeHook<MessagePort> = (port) => {
  told = once(port, "message");
};

export const load: LoadHook = async (url, context, nextLoad) => {
  if (url.startsWith(WORK) || url === SUITE) await told;
  return nextLoad(url, context);
};
