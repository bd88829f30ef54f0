// One URL's whole story, in order.
import type { Crawl, Try } from "#cli/replay/model/crawl";
import type { Dossier } from "#cli/replay/model/dossiers";
import type { Finding } from "#cli/replay/model/fates";
import { narrate, tellDrop, toneOfStep } from "#cli/replay/model/narration";
import { explainExcuse } from "#cli/replay/model/rules";
import { totalsOf, type Stretch, type Waits } from "#cli/replay/model/waits";
import { count, duration, link, say, type Sentence, type Tone } from "#cli/replay/model/words";
import type { Sighting } from "#cli/replay/recording";

export interface Line {
  position: number;
  tone: Tone;
  /** Worked out only when it is shown, because a long wait is slow to break down. */
  tell(): Sentence;
}

/** A shorter wait, in ms, is only the time that the code takes to run. */
const NOTABLE_WAIT = 1;
/** In a slot, only its host and its own retry can hold a request up. */
const HOLDS_IN_SLOT = ["retry", "retryAfter", "robots", "failing", "crawlDelay", "delay", "host"];

export function storyOf(crawl: Crawl, waits: Waits, dossier: Dossier, finding: Finding): Line[] {
  const tries = dossier.requests.flatMap((request) => crawl.triesOf(request));
  const byTaken = new Map(tries.map((one) => [one.taken, one]));
  const isLeftWaiting = (one: Try): boolean => one.taken === Infinity && !crawl.wentElsewhere(one);
  const lines: Line[] = [];
  for (const position of dossier.positions) {
    const step = crawl.stepAt(position);
    if (step === undefined) continue;
    const taken = byTaken.get(position);
    const tell = (): Sentence =>
      say`${narrate(crawl, position)}${taken ? tellWaits(crawl, waits, taken) : ""}`;
    lines.push({ position, tone: toneOfStep(step), tell });
  }
  for (const left of tries.filter(isLeftWaiting)) {
    const tell = (): Sentence => say`It has had no slot.${tellWaits(crawl, waits, left)}`;
    lines.push({ position: crawl.length, tone: "notice", tell });
  }
  for (const sighting of dossier.sightings) {
    const tone = sighting.cause === "duplicate" ? "plain" : "notice";
    const isInVerdict = JSON.stringify(sighting.cause) === JSON.stringify(finding.sighting?.cause);
    const tell = (): Sentence => tellSighting(crawl, sighting, isInVerdict);
    lines.push({ position: sighting.position, tone, tell });
  }
  return lines.sort((one, other) => one.position - other.position);
}

/** The addresses that led from a start request to this one, which comes last. */
export function trailTo(crawl: Crawl, { address, requests, sightings }: Dossier): number[] {
  const trail = [address];
  const [first] = requests;
  let origin = first === undefined ? sightings[0]?.origin : crawl.request(first).origin;
  while (origin !== undefined && "page" in origin) {
    const page = crawl.request(origin.page);
    trail.push(page.address);
    origin = page.origin;
  }
  return trail.reverse();
}

function tellWaits(crawl: Crawl, waits: Waits, one: Try): string {
  const taken = crawl.timeAt(one.taken);
  const inQueue = listWaits(waits, waits.between(one, crawl.timeAt(one.queued), taken));
  const holdsInSlot = ({ cause }: Stretch): boolean => HOLDS_IN_SLOT.includes(cause);
  const inSlot = listWaits(
    waits,
    waits.between(one, taken, one.sentAt ?? taken).filter(holdsInSlot),
  );
  const before = inQueue === "" ? "" : ` It has waited ${inQueue}.`;
  return inSlot === "" ? before : `${before} In the slot it waits ${inSlot}.`;
}

function listWaits(waits: Waits, stretches: Stretch[]): string {
  const totals = totalsOf(stretches).filter(({ time }) => time >= NOTABLE_WAIT);
  const each = totals.map(({ cause, time }) => `${duration(time)} for ${waits.inWords({ cause })}`);
  return new Intl.ListFormat("en-GB").format(each);
}

function tellSighting(crawl: Crawl, sighting: Sighting, isInVerdict: boolean): Sentence {
  const { address, origin, cause, more } = sighting;
  const rest = more === undefined ? "" : ` It turns up ${count(more, "more time")} like this.`;
  if (cause === "duplicate" && (origin.via === "callback" || origin.via === "rule")) {
    const page = link(crawl.request(origin.page).address);
    return say`${page} leads to it too, which is a duplicate.${rest}`;
  }
  if (typeof cause === "string") return say`${tellDrop(crawl, address, origin, cause)}${rest}`;
  if (!("page" in origin)) return [];
  const page = link(crawl.request(origin.page).address);
  const excuse = isInVerdict
    ? "The link is not followed."
    : explainExcuse(crawl, cause, origin.page);
  return say`${page} links to it. ${excuse}${rest}`;
}
