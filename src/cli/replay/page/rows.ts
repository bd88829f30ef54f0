// What all the cards are made of.
import type { Try } from "#cli/replay/model/crawl";
import type { Tone } from "#cli/replay/model/words";
import { button, byId, make, redraw } from "#cli/replay/page/dom";
import { makeOneTabStop } from "#cli/replay/page/keys";
import { drawLabel } from "#cli/replay/page/text";
import type { View } from "#cli/replay/page/view";

/** How many rows a list has until more are asked for. */
export const ROWS = 30;

export function fillCard(id: string, size: string, rows: HTMLElement[]): void {
  const list = byId(id);
  const hadFocus = list.contains(document.activeElement);
  byId(`${id}-size`).textContent = size;
  redraw(list, rows);
  makeOneTabStop(list);
  if (!hadFocus) revealCurrent(list);
}

/** Scrolls the list alone, where `scrollIntoView` would move the whole page too. */
function revealCurrent(list: HTMLElement): void {
  const current = list.querySelector(".current");
  list.scrollTop = 0;
  if (current === null) return;
  const hidden = current.getBoundingClientRect().bottom - list.getBoundingClientRect().bottom;
  if (hidden > 0) list.scrollTop = hidden + current.clientHeight / 2;
}

/** A press on it opens the URL's story. */
export function drawRow(
  view: View,
  key: string,
  address: number,
  tone: Tone,
  remark: string,
): HTMLElement {
  const parts = [drawLabel(view, address), make("span", "remark", remark)];
  return button(`row ${tone}`, key, () => view.openStory(address), ...parts);
}

/** It is outlined if the step at `position` is about it. */
export function drawRequest(
  view: View,
  position: number,
  one: Try,
  tone: Tone,
  remark: string,
): HTMLElement {
  const { address } = view.crawl.request(one.request);
  const row = drawRow(view, `try ${one.queued}`, address, tone, remark);
  row.classList.toggle("current", requestAt(view, position) === one.request);
  return row;
}

export function requestAt(view: View, position: number): number | undefined {
  const step = view.crawl.stepAt(position);
  return step !== undefined && "request" in step ? step.request : undefined;
}

/** Empty for a first try. */
export function tryNumberOf(view: View, { request, queued }: Try): string {
  const soFar = view.crawl.triesOf(request).filter((one) => one.queued <= queued);
  const retries = soFar.filter(({ notBefore }) => notBefore?.cause === "retry").length;
  return retries === 0 ? "" : `try ${retries + 1}`;
}
