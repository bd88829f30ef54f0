// Runs before a lesson's program, under `npm run mine`.
import { writeSync } from "node:fs";
import { placeIn } from "../verdict.ts";
import { guardAgainstBusyLoop } from "./busy-loop.ts";
import "./swap.ts";

guardAgainstBusyLoop(5000, ({ message, stack }) => {
  const place = placeIn(stack, "lessons/work/");
  writeSync(process.stderr.fd, `\n${message}${place ? ` It was at ${place}.` : ""}\n`);
});
