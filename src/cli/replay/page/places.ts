// The cards: where every request is at the current step.
import type { Try } from "#cli/replay/model/crawl";
import { FATES } from "#cli/replay/model/fates";
import { momentAt, type Moment } from "#cli/replay/model/moment";
import { toneOfStep } from "#cli/replay/model/narration";
import { figure } from "#cli/replay/model/words";
import { make } from "#cli/replay/page/dom";
import { Pager } from "#cli/replay/page/pager";
import { QueueCard } from "#cli/replay/page/queue-card";
import { drawRequest, drawRow, fillCard, ROWS, tryNumberOf } from "#cli/replay/page/rows";
import type { View } from "#cli/replay/page/view";
import type { Step } from "#cli/replay/recording";

const FREE_SLOTS = 8;

export class Places {
  readonly #view: View;
  readonly #pager = new Pager(() => this.draw(this.#position));
  readonly #queue: QueueCard;
  #position = 0;

  constructor(view: View) {
    this.#view = view;
    this.#queue = new QueueCard(view, () => this.draw(this.#position));
  }

  draw(position: number): void {
    this.#position = position;
    const { crawl } = this.#view;
    const { slots } = crawl.recording;
    const moment = momentAt(crawl, position);
    const losses = this.#view.losses.filter((loss) => loss <= position).reverse();
    const ofSlots = slots < Number.MAX_SAFE_INTEGER ? ` of ${figure(slots)}` : "";
    const callbacks = this.#pager.draw("callbacks", moment.callbacks, ROWS, (one) =>
      this.#drawCallback(one),
    );
    const lost = this.#pager.draw("lost", losses, ROWS, (loss) => this.#drawLoss(loss));
    this.#queue.draw(position, moment);
    fillCard("slots", `${moment.slots.size}${ofSlots}`, this.#drawSlots(moment));
    fillCard("callbacks", figure(moment.callbacks.length), callbacks);
    fillCard("lost", figure(this.#countOf(losses)), lost);
  }

  #drawSlots({ slots }: Moment): HTMLElement[] {
    const fewest = Math.min(this.#view.crawl.recording.slots, FREE_SLOTS);
    const length = Math.max(fewest - 1, ...slots.keys()) + 1;
    const numbers = Array.from({ length }, (_none, slot) => slot);
    return this.#pager.draw("slots", numbers, ROWS, (slot) => {
      const one = slots.get(slot);
      const row = one === undefined ? make("div", "row free", "free") : this.#drawInSlot(one);
      row.prepend(make("span", "number", String(slot)));
      return row;
    });
  }

  #drawInSlot(one: Try): HTMLElement {
    const view = this.#view;
    const { crawl, bars } = view;
    const position = this.#position;
    if (position >= crawl.closed) return drawRequest(view, position, one, "notice", "given up");
    const bar = bars.findLast(({ of, start }) => of === one && start <= position);
    if (bar?.isRobots && position < bar.end && position > one.taken) {
      return drawRequest(view, position, one, "host", "robots.txt first");
    }
    return drawRequest(view, position, one, "busy", tryNumberOf(view, one));
  }

  #drawCallback(one: Try): HTMLElement {
    const { crawl } = this.#view;
    const hasPage = crawl.stepAt(one.freed)?.kind === "arrived";
    const name = hasPage ? (crawl.request(one.request).callback ?? "rules") : "errback";
    return drawRequest(this.#view, this.#position, one, "good", name);
  }

  #drawLoss(position: number): HTMLElement[] {
    const step = this.#view.crawl.stepAt(position);
    if (step === undefined) return [];
    const address = this.#view.crawl.addressIn(step);
    if (address === undefined) return [make("div", "row bad", "The spider threw")];
    const times = "count" in step && step.count > 1 ? ` ×${figure(step.count)}` : "";
    const row = drawRow(
      this.#view,
      `loss ${position}`,
      address,
      toneOfStep(step),
      lossIn(step) + times,
    );
    row.classList.toggle("current", position === this.#position);
    return [row];
  }

  #countOf(positions: number[]): number {
    let total = 0;
    for (const position of positions) {
      const step = this.#view.crawl.stepAt(position);
      total += step !== undefined && "count" in step ? step.count : 1;
    }
    return total;
  }
}

function lossIn(step: Step): string {
  if (step.kind === "dropped") return FATES[step.cause].label.toLowerCase();
  return step.kind === "itemDropped" ? "item dropped" : step.kind;
}
