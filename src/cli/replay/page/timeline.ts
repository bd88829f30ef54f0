// One row for each download, with the wait that came before it. A long crawl is shown in batches.
import { resultOf, RESULTS, type Bar } from "#cli/replay/model/bars";
import { toneOf } from "#cli/replay/model/waits";
import { duration, figure } from "#cli/replay/model/words";
import { button, byId, make, redraw } from "#cli/replay/page/dom";
import { drawLabel } from "#cli/replay/page/text";
import type { View } from "#cli/replay/page/view";

const BATCH = 40;

interface Period {
  from: number;
  until: number;
}

export class Timeline {
  readonly #view: View;
  /** The index of the first bar that is shown. */
  #first = -1;
  #period: Period = { from: 0, until: 0 };
  #rows = new Map<Bar, HTMLElement>();

  constructor(view: View) {
    this.#view = view;
    byId("earlier").addEventListener("click", () => this.#goToBar(this.#first - BATCH));
    byId("later").addEventListener("click", () => this.#goToBar(this.#first + BATCH));
    byId("batches").hidden = view.bars.length <= BATCH;
    for (const { mark, words, tone } of Object.values(RESULTS)) {
      byId("legend").append(make("li", tone, make("span", "mark", mark), ` ${words}`));
    }
  }

  draw(position: number): void {
    const { crawl, bars } = this.#view;
    const latest = bars.findLastIndex(({ start }) => start <= position);
    const first = Math.floor(Math.max(latest, 0) / BATCH) * BATCH;
    if (first !== this.#first) this.#drawBatch(first);
    for (const [bar, row] of this.#rows) this.#updateRow(bar, row, position);
    byId("bars").style.setProperty("--now", `${this.#percentOf(crawl.timeAt(position))}%`);
  }

  #goToBar(index: number): void {
    const bar = this.#view.bars[index];
    if (bar !== undefined) this.#view.goTo(bar.start);
  }

  #drawBatch(first: number): void {
    const { crawl, bars } = this.#view;
    const batch = bars.slice(first, first + BATCH);
    const isLast = first + BATCH >= bars.length;
    const from = first === 0 ? 0 : crawl.timeAt(batch[0]?.start ?? 0);
    const ends = batch.map(({ end }) => crawl.timeAt(end));
    this.#first = first;
    this.#period = { from, until: isLast ? crawl.duration : Math.max(...ends) };
    this.#rows = new Map(batch.map((bar) => [bar, this.#drawRow(bar)]));
    redraw(byId("bars"), [...this.#rows.values()]);
    byId("from").textContent = duration(from);
    byId("until").textContent = duration(this.#period.until);
    const range = `${figure(first + 1)}–${figure(first + batch.length)}`;
    byId("batch").textContent = `${range} of ${figure(bars.length)}`;
    byId("earlier").ariaDisabled = String(first === 0);
    byId("later").ariaDisabled = String(isLast);
  }

  #drawRow(bar: Bar): HTMLElement {
    const { crawl } = this.#view;
    const download = this.#drawSpan("bar", crawl.timeAt(bar.start), crawl.timeAt(bar.end));
    const track = make("span", "track", ...this.#drawWaits(bar), download);
    const slot = make("span", "number", String(bar.of.slot));
    const parts = [make("span", "mark"), drawLabel(this.#view, bar.address), slot, track];
    return button("", `bar ${bar.start}`, () => this.#view.goTo(bar.start), ...parts);
  }

  /** A thin line for the whole wait, in colour wherever it was for more than a slot. */
  #drawWaits({ of, isFirst, isRobots, start }: Bar): HTMLElement[] {
    const { crawl, waits } = this.#view;
    const from = Math.max(crawl.timeAt(isFirst ? of.queued : start), this.#period.from);
    const started = crawl.timeAt(start);
    const until = isRobots ? started : Math.max(started, of.sentAt ?? 0);
    if (until <= from) return [];
    const stretches = waits.between(of, from, until).filter((one) => toneOf(one) !== "plain");
    const coloured = stretches.map((one) => {
      const span = this.#drawSpan(`wait ${toneOf(one)}`, one.from, one.until);
      span.title = `It waits for ${waits.inWords(one)}`;
      return span;
    });
    return [this.#drawSpan("wait plain", from, started), ...coloured];
  }

  #drawSpan(className: string, from: number, until: number): HTMLElement {
    const span = make("span", className);
    span.style.left = `${this.#percentOf(from)}%`;
    span.style.width = `${this.#percentOf(until) - this.#percentOf(from)}%`;
    return span;
  }

  #updateRow(bar: Bar, row: HTMLElement, position: number): void {
    const { crawl } = this.#view;
    const { mark, words, tone } = resultOf(crawl, bar, position);
    row.className = `download ${tone}`;
    row.classList.toggle("future", position < bar.start);
    row.classList.toggle("current", position === bar.start || position === bar.end);
    row.querySelector(".mark")?.replaceChildren(mark);
    const when = `from ${duration(crawl.timeAt(bar.start))} in slot ${bar.of.slot}`;
    row.ariaLabel = `${crawl.url(bar.address)}, ${when}: ${words}`;
  }

  #percentOf(time: number): number {
    const { from, until } = this.#period;
    const share = (time - from) / (until - from || 1);
    return 100 * Math.min(Math.max(share, 0), 1);
  }
}
