import type { Events } from "#engine/events";
import type { Disk } from "#stores/cache/disk";
import { CookieSources } from "#stores/cache/cookie-sources";
import { Progress } from "#stores/cache/progress";
import { Sessions } from "#stores/cache/sessions";
import { Shelves } from "#stores/cache/shelves";

/** All that the requests of one run share. */
export interface Memory {
  disk: Disk;
  shelves: Shelves;
  progress: Progress;
  sessions: Sessions;
  cookieSources: CookieSources;
}

export function createMemory(disk: Disk, events: Events): Memory {
  const cookieSources = new CookieSources();
  events.on("slotTaken", (request) => cookieSources.noteGiven(request));
  return {
    disk,
    shelves: new Shelves(disk),
    progress: new Progress(events),
    sessions: new Sessions(),
    cookieSources,
  };
}
