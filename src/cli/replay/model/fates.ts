// What became of a URL, in a word.
import type { Crawl } from "#cli/replay/model/crawl";
import type { Dossier } from "#cli/replay/model/dossiers";
import type { Tone } from "#cli/replay/model/words";
import type { Sighting, Step } from "#cli/replay/recording";

/** A URL that met several is known by the first. */
export const FATES = {
  threw: { label: "Spider threw", tone: "bad" },
  scraped: { label: "Scraped", tone: "good" },
  itemsDropped: { label: "Items dropped", tone: "notice" },
  noItem: { label: "Fetched, no item", tone: "busy" },
  fetched: { label: "Fetched", tone: "good" },
  unfinished: { label: "Callback unfinished", tone: "notice" },
  failed: { label: "Failed", tone: "bad" },
  disallowed: { label: "Disallowed", tone: "bad" },
  leftOver: { label: "Left waiting", tone: "notice" },
  elsewhere: { label: "Not given out here", tone: "plain" },
  redirected: { label: "Redirected", tone: "plain" },
  robotsFile: { label: "robots.txt", tone: "host" },
  offsite: { label: "Off-site", tone: "notice" },
  notHttp: { label: "Not http", tone: "plain" },
  urlLength: { label: "URL too long", tone: "notice" },
  duplicate: { label: "Duplicate", tone: "plain" },
  depth: { label: "Too deep", tone: "notice" },
  passedOver: { label: "Not followed", tone: "notice" },
  unknown: { label: "Not recorded", tone: "plain" },
} satisfies Record<string, { label: string; tone: Tone }>;
export type Fate = keyof typeof FATES;

export const FATE_ORDER = Object.keys(FATES).filter((name): name is Fate => name in FATES);

/** A fate, and what shows it: a step, a sighting, or a request that never got to its end. */
export interface Finding {
  fate: Fate;
  step?: Step;
  sighting?: Sighting;
  request?: number;
}

const FATE_OF_STEP: Partial<Record<Step["kind"], Fate>> = {
  threw: "threw",
  item: "scraped",
  itemDropped: "itemsDropped",
  failed: "failed",
  disallowed: "disallowed",
  redirected: "redirected",
};

export function findFate(crawl: Crawl, dossier: Dossier): Finding {
  let best: Finding = { fate: "unknown" };
  for (const finding of findingsIn(crawl, dossier)) {
    if (FATE_ORDER.indexOf(finding.fate) < FATE_ORDER.indexOf(best.fate)) best = finding;
  }
  return best;
}

function* findingsIn(crawl: Crawl, dossier: Dossier): Generator<Finding> {
  for (const position of dossier.positions) {
    const step = crawl.stepAt(position);
    const fate = step && fateIn(crawl, step, dossier.address);
    if (fate !== undefined) yield { fate, step };
  }
  for (const request of dossier.requests) {
    const last = crawl.triesOf(request).at(-1);
    if (last === undefined || last.done < Infinity) continue;
    // It was queued and we know no more, so its sightings are not the reason for anything.
    if (crawl.cut !== undefined) return;
    if (crawl.wentElsewhere(last)) yield { fate: "elsewhere", request };
    else yield { fate: last.freed < Infinity ? "unfinished" : "leftOver", request };
  }
  for (const sighting of dossier.sightings) {
    yield { fate: typeof sighting.cause === "string" ? sighting.cause : "passedOver", sighting };
  }
}

function fateIn(crawl: Crawl, step: Step, address: number): Fate | undefined {
  if (!("request" in step) || step.request === undefined) return undefined;
  if (crawl.request(step.request).address !== address) return "robotsFile";
  const ending = crawl.endingOf(step.request);
  const isOfErrback = ending?.kind === "failed" || ending?.kind === "disallowed";
  // Whatever an errback gives, the page itself was missed.
  if (isOfErrback && step !== ending) return undefined;
  if (step.kind !== "done") return FATE_OF_STEP[step.kind];
  return crawl.hasItems ? "noItem" : "fetched";
}
