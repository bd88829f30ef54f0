import { findBars, type Bar } from "#cli/replay/model/bars";
import { Crawl } from "#cli/replay/model/crawl";
import { compileDossiers, type Dossier } from "#cli/replay/model/dossiers";
import { findFate, type Finding } from "#cli/replay/model/fates";
import { findLosses } from "#cli/replay/model/moment";
import { createNamer, type Name } from "#cli/replay/model/names";
import { createSearch, type Found } from "#cli/replay/model/search";
import { Waits } from "#cli/replay/model/waits";
import type { Recording } from "#cli/replay/recording";

/** All that is worked out once, when the page opens. */
export interface Replay {
  crawl: Crawl;
  waits: Waits;
  bars: Bar[];
  losses: number[];
  /** By address. */
  files: { dossier: Dossier; finding: Finding }[];
  nameOf(address: number): Name;
  search(query: string): Found;
}

export function readReplay(recording: Recording): Replay {
  const crawl = new Crawl(recording);
  return {
    crawl,
    waits: new Waits(crawl),
    bars: findBars(crawl),
    losses: findLosses(crawl),
    files: compileDossiers(crawl).map((dossier) => ({
      dossier,
      finding: findFate(crawl, dossier),
    })),
    nameOf: createNamer(recording),
    search: createSearch(recording.urls),
  };
}
