// The answer to "why did my spider miss this page?", in a few sentences.
import type { Crawl } from "#cli/replay/model/crawl";
import type { Dossier } from "#cli/replay/model/dossiers";
import type { Finding } from "#cli/replay/model/fates";
import { CLOSE_REASONS, explainRefusal } from "#cli/replay/model/narration";
import { describeRule, explainExcuse } from "#cli/replay/model/rules";
import {
  clause,
  code,
  count,
  duration,
  figure,
  link,
  say,
  type Sentence,
} from "#cli/replay/model/words";
import type { Sighting, Step, StepOf } from "#cli/replay/recording";

export function verdictOn(crawl: Crawl, dossier: Dossier, finding: Finding): Sentence {
  const { fate, step, sighting, request } = finding;
  if (fate === "robotsFile")
    return say`The crawler asked for it itself, to learn the site's rules.`;
  if (step !== undefined) {
    return say`${verdictOfStep(crawl, dossier, step)}${tellOtherMiss(crawl, dossier, step)}`;
  }
  if (fate === "elsewhere") {
    return say`It joined the queue, which never gave it out here. If the queue is shared, another worker took it.`;
  }
  if (request !== undefined) return say`It ${tellUnfinished(crawl, request)}`;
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
  const doubt = doubtAboutStarts(crawl);
  const notStart =
    doubt === "" ? "no start request" : "not among the start requests that were read";
  const shared = hasOwnQueue ? " An earlier run or another worker may have had it." : "";
  const unseen = say`It was ${notStart}, and ${tellUnlinked(totals.pages)}.${doubt}${shared}`;
  if (totals.pages === 0) return unseen;
  return say`${unseen} Look up a page that should link to it. Only an http(s) URL in an ${code("a")}, ${code("area")}, ${code("frame")} or ${code("iframe")} counts as a link, and not if a script adds it.`;
}

/** Start requests are read only as there is room, so some may never have been. "" if all were. */
function doubtAboutStarts({ recording }: Crawl): string {
  if (recording.totals.reason !== "finished") return " The crawl ended early.";
  for (const step of recording.steps) {
    if (step.kind !== "threw" || step.request !== undefined) continue;
    return ` The spider's code threw, perhaps in startRequests: ${clause(step.reason)}.`;
  }
  return "";
}

function tellUnlinked(pages: number): string {
  if (pages === 0) return "no page was read that could link to it";
  if (pages === 1) return "the one page that was read does not link to it";
  return `none of the ${count(pages, "page")} that were read links to it`;
}

/** How much of the crawl a recording holds, if that is not all of it. */
export function verdictOnCut(crawl: Crawl): string | undefined {
  if (crawl.cut === undefined) return undefined;
  const { steps, totals } = crawl.recording;
  const pages = steps.filter((step) => step.kind === "arrived").length;
  return [
    `This recording reached its limit of ${crawl.cut.limit}.`,
    `It holds the first ${duration(crawl.duration)} of the crawl: ${figure(pages)} of its ${count(totals.pages, "page")}.`,
    "The search and every count below know nothing of what came later.",
  ].join(" ");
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
    case "failed":
      return say`It ${tellFailure(crawl, step)}`;
    case "redirected":
      return say`It redirects to ${link(step.target)}, where its story goes on.`;
    default:
      return say`It was never sent, because the site's robots.txt disallows it.`;
  }
}

/** What an errback gave is left out, because it did not come from the page. */
function totalOf(crawl: Crawl, { positions }: Dossier, kind: "item" | "itemDropped"): number {
  let total = 0;
  for (const position of positions) {
    const step = crawl.stepAt(position);
    if (step?.kind !== kind) continue;
    if (crawl.endingOf(step.request)?.kind === "arrived") total += step.count;
  }
  return total;
}

function tellFailure(crawl: Crawl, { request, reason }: StepOf<"failed">): string {
  const retries = crawl.triesOf(request).filter((one) => one.notBefore?.cause === "retry").length;
  const tries = retries === 0 ? "" : ` in ${retries + 1} tries`;
  return `gave no page${tries}: ${clause(reason)}.`;
}

/** One request may get the page while another does not, as when a form is posted to its own URL. */
function tellOtherMiss(crawl: Crawl, { requests }: Dossier, told: Step): Sentence {
  if (told.kind === "failed" || told.kind === "disallowed") return [];
  for (const request of requests) {
    if ("request" in told && told.request === request) continue;
    const { method } = crawl.request(request);
    const subject = method === undefined ? "Another request for it" : `A ${method} to it`;
    const ending = crawl.endingOf(request);
    if (ending?.kind === "failed") return say` ${subject} ${tellFailure(crawl, ending)}`;
    const isLeftOver = ending === undefined && crawl.recording.totals.reason !== "finished";
    if (isLeftOver && crawl.cut === undefined) {
      return say` ${subject} ${tellUnfinished(crawl, request)}`;
    }
  }
  return [];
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

function tellUnfinished(crawl: Crawl, request: number): Sentence {
  const { taken = Infinity, freed = Infinity } = crawl.triesOf(request).at(-1) ?? {};
  const { totals, spider, hasOwnQueue } = crawl.recording;
  let place = hasOwnQueue ? "in the queue, or with another worker," : "waiting in the queue";
  if (taken < Infinity) place = "in its slot";
  if (freed < Infinity) place = "in its callback";
  if (totals.reason === undefined) {
    return say`was still ${place} when the program ended. The close deferred never fired.`;
  }
  if (totals.reason === "pageLimit" && spider?.pageLimit !== undefined) {
    return say`was still ${place} when the crawl reached ${code(`pageLimit: ${spider.pageLimit}`)}.`;
  }
  return say`was still ${place} when the crawl ${CLOSE_REASONS[totals.reason]}.`;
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
