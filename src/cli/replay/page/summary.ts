// What does not change from step to step: the heading, what the recording lacks, and the rules.
import { CLOSE_REASONS } from "#cli/replay/model/narration";
import { describeRule } from "#cli/replay/model/rules";
import { verdictOnCut } from "#cli/replay/model/verdict";
import { count, duration, say } from "#cli/replay/model/words";
import { byId, make } from "#cli/replay/page/dom";
import { drawSentence } from "#cli/replay/page/text";
import type { View } from "#cli/replay/page/view";

export function drawSummary(view: View): void {
  const { spider, totals } = view.crawl.recording;
  const title = `Replay of ${spider?.name || "a crawl"}`;
  const ending = totals.reason === undefined ? "had not closed" : CLOSE_REASONS[totals.reason];
  const facts = [count(totals.pages, "page"), `${ending} after ${duration(totals.time)}`];
  if (view.crawl.hasItems) facts.splice(1, 0, count(totals.items, "item"));
  document.title = title;
  byId("title").textContent = title;
  byId("about").textContent = facts.join(" · ");
  byId("notices").append(...noticesFor(view).map((text) => make("p", "verdict notice", text)));
  drawRules(view);
}

function noticesFor({ crawl }: View): string[] {
  const notices: string[] = [];
  const cut = verdictOnCut(crawl);
  if (cut !== undefined) notices.push(cut);
  if (crawl.recording.hasOwnQueue) {
    const shown =
      "The Queue card shows what this run put in it, and nothing that other runs or workers did.";
    notices.push(`This crawl did not use the default queue. ${shown}`);
  }
  return notices;
}

function drawRules(view: View): void {
  const { rules, requests } = view.crawl.recording;
  byId("rules-card").hidden = rules.length === 0;
  for (const [index, { follows }] of rules.entries()) {
    const queued = requests.filter(({ origin }) => origin.via === "rule" && origin.rule === index);
    const following = follows
      ? "The rules go on from their pages."
      : "Their links are not followed.";
    const rule = describeRule(view.crawl, index);
    const told = say`${rule} queued ${count(queued.length, "request")}. ${queued.length > 0 ? following : ""}`;
    byId("rules").append(make("li", "", ...drawSentence(view, told)));
  }
}
