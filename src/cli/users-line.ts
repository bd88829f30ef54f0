import { fileURLToPath } from "node:url";

/** `src`, or `dist` once built. A stack names a file in it by its URL or by its path. */
const OUR_FOLDER = new URL("..", import.meta.url);
const NOT_THE_USERS = [OUR_FOLDER.href, fileURLToPath(OUR_FOLDER), "node_modules", "node:"];
const FRAME_IN_A_FILE = /^\s+at .*:\d+:\d+\)?$/;

/** The first line of the error's stack that is in the user's own code, if there is one. */
export function usersLineIn({ stack = "" }: Error): string | undefined {
  const frames = stack.split("\n").filter((line) => FRAME_IN_A_FILE.test(line));
  return frames.find((frame) => !NOT_THE_USERS.some((place) => frame.includes(place)))?.trim();
}
