// The answer to "why did my spider miss this page?", in a few sentences.
import type { Crawl } from "#cli/replay/model/crawl";
import type { Dossier } from "#cli/replay/model/dossiers";
import type { Finding } from "#cli/replay/model/fates";
import { CLOSE_REASONS, explainRefusal } from "#cli/replay/model/narration";
import { describeRule, explainExcuse } from "#cli/replay/model/rules";
import { clause, code, count, link, say, type Sentence } from "#cli/replay/model/words";
import type { Sighting, Step } from "#cli/replay/recording";

export function verdictOn(crawl: Crawl, dossier: Dossier, finding: Finding): Sentence {
  const { fate, step, sighting, request } = finding;
  if (fate === "robotsFile")
    return say`The crawler fetched it for itself, to learn the site's rules.`;
  if (step !== undefined) return verdictOfStep(crawl, dossier, step);
  if (fate === "elsewhere") {
    return say`It joined the queue, which never gave it out here. If the queue is shared, another worker took it.`;
  }
  if (request !== undefined) return verdictOfUnfinished(crawl, request);
  if (sighting === undefined)
    return say`It was asked for, and the recording ends before we learn more.`;
  const verdict = verdictOfSighting(crawl, sighting);
  if (crawl.cut === undefined) return verdict;
  return say`${verdict} The recording ends early, so it may have been fetched later.`;
}

/** For a URL that the recording does not hold at all. */
export function verdictOnStranger(crawl: Crawl): Sentence {
  if (crawl.cut !== undefined) {
    return say`It is not in the recording, which ends at its limit of ${crawl.cut.limit}. The crawl may have reached it later.`;
  }
  const { totals, hasOwnQueue } = crawl.recording;
  const unseen = say`It was no start request, and none of the ${count(totals.pages, "page")} that were read links to it.`;
  const early = totals.reason === "finished" ? "" : " The crawl ended early.";
  const shared = hasOwnQueue ? " An earlier run or another worker may have had it." : "";
  return say`${unseen}${early}${shared} Look up a page that should link to it. A link that a script adds is never seen.`;
}

function verdictOfStep(crawl: Crawl, dossier: Dossier, step: Step): Sentence {
  const items = totalOf(crawl, dossier, "item");
  const fetched =
    items === 0 ? "It was fetched." : `It was fetched, and gave ${count(items, "item")}.`;
  switch (step.kind) {
    case "threw":
      return say`${fetched} The spider's code threw: ${clause(step.reason)}.`;
    case "item":
      return [fetched];
    case "itemDropped":
      return say`It was fetched, but ${step.cause === "pipeline" ? "a pipeline" : "the stop"} dropped its ${count(totalOf(crawl, dossier, "itemDropped"), "item")}.`;
    case "done":
      return verdictOfNoItem(crawl, step.request);
    case "failed": {
      const tries = totalOf(crawl, dossier, "retried") + totalOf(crawl, dossier, "failed");
      return say`It gave no page${tries > 1 ? ` in ${tries} tries` : ""}: ${clause(step.reason)}.`;
    }
    case "redirected":
      return say`It redirects to ${link(step.target)}, where its story goes on.`;
    default:
      return say`It was never sent, because the site's robots.txt disallows it.`;
  }
}

function totalOf(crawl: Crawl, { positions }: Dossier, kind: Step["kind"]): number {
  let total = 0;
  for (const position of positions) {
    const step = crawl.stepAt(position);
    if (step?.kind === kind) total += "count" in step ? step.count : 1;
  }
  return total;
}

function verdictOfNoItem(crawl: Crawl, request: number): Sentence {
  const { callback, rule } = crawl.request(request);
  if (callback !== undefined) {
    const result = crawl.hasItems ? ", which gave no item" : "";
    return say`It was fetched and went to ${code(callback)}${result}.`;
  }
  if (rule === undefined) {
    return say`It was fetched only for its links: a start page has no callback but ${code("parseStartUrl")}.`;
  }
  return say`It was fetched only for its links. The first rule that matched it is ${describeRule(crawl, rule)}.`;
}

function verdictOfUnfinished(crawl: Crawl, request: number): Sentence {
  const { taken = Infinity, freed = Infinity } = crawl.triesOf(request).at(-1) ?? {};
  const { totals, spider, hasOwnQueue } = crawl.recording;
  let place = hasOwnQueue ? "in the queue, or with another worker," : "waiting in the queue";
  if (taken < Infinity) place = "in its slot";
  if (freed < Infinity) place = "in its callback";
  if (totals.reason === undefined) {
    return say`It was still ${place} when the program ended. The close deferred never fired.`;
  }
  if (totals.reason === "pageLimit" && spider?.pageLimit !== undefined) {
    return say`It was still ${place} when the crawl reached ${code(`pageLimit: ${spider.pageLimit}`)}.`;
  }
  return say`It was still ${place} when the crawl ${CLOSE_REASONS[totals.reason]}.`;
}

function verdictOfSighting(crawl: Crawl, { cause, origin, twin }: Sighting): Sentence {
  if (typeof cause !== "string" && "page" in origin) {
    const page = link(crawl.request(origin.page).address);
    return say`${page} links to it, but it was never asked for. ${explainExcuse(crawl, cause, origin.page)}`;
  }
  if (typeof cause === "string" && cause !== "duplicate") {
    return say`It was dropped, because ${explainRefusal(crawl, cause)}.`;
  }
  if (twin !== undefined) return say`It was dropped as another spelling of ${link(twin)}.`;
  return say`It was dropped as a duplicate. This run never queued it, so the seen set had it from an earlier run or another worker.`;
}
