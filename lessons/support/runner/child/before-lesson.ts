// Runs before a lesson's program, under `npm run mine`.
import { writeSync } from "node:fs";
import { MINE_TIMEOUT, TIMED_OUT } from "../time-limit.ts";
import { learnersPlaceIn } from "../verdict.ts";
import { guardAgainstBusyLoop } from "./busy-loop.ts";
import "./swap.ts";

// Ending from within lets the lesson's exit handlers run, so that a crawl that hangs still saves its replay.
setTimeout(() => process.exit(TIMED_OUT), MINE_TIMEOUT).unref();

// The reader of a pipe, such as `head`, may leave before the lesson has finished.
process.stdout.on("error", () => process.exit());

guardAgainstBusyLoop(5000, ({ message, stack }) => {
  const place = learnersPlaceIn(stack);
  writeSync(process.stderr.fd, `\n${message}${place ? ` It was at ${place}.` : ""}\n`);
});
