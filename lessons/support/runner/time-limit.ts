/** How many ms `npm run mine` gives a lesson, which takes about two seconds if all is well. */
export const MINE_TIMEOUT = Number(process.env.MINE_TIMEOUT ?? 15_000);

/** The exit code of a lesson that has passed that limit. */
export const TIMED_OUT = 124;
