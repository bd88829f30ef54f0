// The value of a cookie that a site has set cannot say who we are. Many sites set a new one in every
// reply, so what a request carries depends on which reply came last. And a login may leave the old
// value in place. What makes us somebody is what the crawl *did*. So each entry keeps the story of
// how it was reached, and is given only to a crawl whose story agrees. A story has two parts:
//   its route    the pages that led to it, from the first that carried or got a cookie
//   its changes  the replies that may have been a login, on that route or beside it
// Hits come in another order than downloads did, so neither part is compared by its order in time.
import type { Progress, Step } from "#stores/cache/progress";

/** One of the first replies that set a cookie or were sent one. It may have been a login. */
export interface Change {
  step: Step;
  url: string;
  key: string;
  /** The id of the step that gave its request, or else one of the two words below. */
  givenBy: string;
}

export const BY_START = "start";
/** For robots.txt, which no page gives. */
export const BY_CRAWLER = "crawler";

/** What had happened when a request was asked for. */
export interface Past {
  parent?: Step;
  /** When it joined the queue, and the tick before which every request had been dealt with then. */
  scheduledAt: number;
  allDoneBefore: number;
  /** The changes that its site had made. */
  changes: Change[];
  referer: string | null;
}

export interface Story extends Past {
  step: Step;
  /** Whether the reply's Vary header names the Referer. */
  variesByReferer: boolean;
}

/** An entry that came by the same route is better than one that came by another. */
export type Fit = "sameRoute" | "otherRoute" | "none";

/** Whether the entry with this story may answer a request with this past. */
export function fitOf(story: Story, past: Past, progress: Progress): Fit {
  if (story.variesByReferer && story.referer !== past.referer) return "none";
  if (!story.changes.every((change) => isRepeated(change, progress))) return "none";
  if (!past.changes.every((change) => wasShared(change, story))) return "none";
  if (isSameRoute(story.parent, past.parent)) return "sameRoute";
  return isOtherRouteOfOneCrawl(story, past, progress) ? "otherRoute" : "none";
}

/** Whether this run has made the request that brought the change, or is on its way to making it. */
function isRepeated({ url, key, givenBy }: Change, progress: Progress): boolean {
  if (progress.hasAskedKey(key)) return true;
  // The same URL under another key was somebody else asking.
  if (progress.hasAskedUrl(url)) return false;
  if (progress.schedulingOf(url) !== undefined) return true;
  return givenBy !== BY_START && progress.endOf(givenBy) === Infinity;
}

/** Whether the run that made the entry had this change too, be it before the entry or after. */
function wasShared({ step }: Change, story: Story): boolean {
  if (step.run === story.step.run) return true;
  return story.changes.some((other) => other.step.id === step.id || other.step.run === step.run);
}

/** A route matters only from the first step at which the site could tell who we are. */
function isSameRoute(then: Step | undefined, now: Step | undefined): boolean {
  if (!then?.isPersonal && !now?.isPersonal) return true;
  return then?.id === now?.id;
}

/**
 * When two pages link to a third, the quicker becomes its parent, and the other's link is dropped
 * as a duplicate. This is true if a change in who was quicker explains the new parent.
 */
function isOtherRouteOfOneCrawl(story: Story, past: Past, progress: Progress): boolean {
  if (story.parent === undefined || past.parent?.run !== story.step.run) return false;
  const wasSlowerThen = past.parent.askedAt >= story.allDoneBefore;
  const isQuickerNow = past.scheduledAt < progress.endOf(story.parent.id);
  return wasSlowerThen && isQuickerNow;
}
