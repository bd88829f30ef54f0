import { FATES } from "#cli/replay/model/fates";
import { readable } from "#cli/replay/model/names";
import { storyOf, trailTo, type Line } from "#cli/replay/model/story";
import { verdictOn, verdictOnStranger } from "#cli/replay/model/verdict";
import { duration, figure } from "#cli/replay/model/words";
import { button, make, tag, type Child } from "#cli/replay/page/dom";
import type { Pager } from "#cli/replay/page/pager";
import { drawLink, drawSentence } from "#cli/replay/page/text";
import type { View } from "#cli/replay/page/view";

const LINES = 25;
/** A longer trail shows only its start and its last pages. */
const LONGEST_TRAIL = 6;

export function drawStory(view: View, pager: Pager, address: number): HTMLElement[] {
  const file = view.files[address];
  if (file === undefined) return [];
  const { crawl, waits } = view;
  const { label, tone } = FATES[file.finding.fate];
  const verdict = drawSentence(view, verdictOn(crawl, file.dossier, file.finding), address);
  const lines = storyOf(crawl, waits, file.dossier, file.finding);
  const heading = make("h3", "url", readable(crawl.url(address)));
  return [
    make("div", `verdict ${tone}`, tag(tone, label), heading, make("p", "", ...verdict)),
    ...drawTrail(view, trailTo(crawl, file.dossier).slice(0, -1)),
    make(
      "div",
      "lines",
      ...pager.draw("story", lines, LINES, (line) => drawLine(view, line, address)),
    ),
  ];
}

export function drawStranger(view: View, query: string): HTMLElement {
  const label = view.crawl.cut === undefined ? "Never seen" : FATES.unknown.label;
  const verdict = make("p", "", ...drawSentence(view, verdictOnStranger(view.crawl)));
  return make("div", "verdict plain", tag("plain", label), make("h3", "url", query), verdict);
}

function drawTrail(view: View, trail: number[]): HTMLElement[] {
  if (trail.length === 0) return [];
  const skipped = trail.length - LONGEST_TRAIL;
  const shown = skipped > 1 ? trail.toSpliced(1, skipped) : trail;
  const stops: Child[] = shown.map((address) => drawLink(view, address));
  if (skipped > 1) stops.splice(1, 0, `${figure(skipped)} more`);
  const joined = stops.flatMap((stop) => [" › ", stop]).slice(1);
  return [make("p", "trail", "Reached by way of ", ...joined)];
}

function drawLine(view: View, { position, tone, tell }: Line, address: number): HTMLElement {
  const time = duration(view.crawl.timeAt(position));
  const jump = button("time", `step ${position}`, () => view.goTo(position), time);
  jump.title = `Go to step ${figure(position)}`;
  jump.ariaLabel = `${time}: go to step ${position}`;
  return make("div", `line ${tone}`, jump, make("p", "", ...drawSentence(view, tell(), address)));
}
