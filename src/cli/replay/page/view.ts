import type { Replay } from "#cli/replay/model/replay";

/** What each part of the page is given: the crawl, and the two things that a reader can do. */
export interface View extends Replay {
  goTo(position: number): void;
  openStory(address: number): void;
}
