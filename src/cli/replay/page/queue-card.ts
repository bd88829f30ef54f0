// Each host's line, and what its requests wait for.
import type { Try } from "#cli/replay/model/crawl";
import type { Moment } from "#cli/replay/model/moment";
import { toneOf } from "#cli/replay/model/waits";
import { figure, type Tone } from "#cli/replay/model/words";
import { button, make } from "#cli/replay/page/dom";
import { Pager } from "#cli/replay/page/pager";
import { drawRequest, fillCard, requestAt, ROWS, tryNumberOf } from "#cli/replay/page/rows";
import type { View } from "#cli/replay/page/view";

interface Caption {
  tone: Tone;
  words: string;
}

type CaptionOf = (one: Try) => Caption;

export class QueueCard {
  readonly #view: View;
  readonly #redraw: () => void;
  readonly #pager: Pager;
  /** The hosts whose requests are listed. Several begin folded, so that all are in sight. */
  readonly #unfolded = new Set<number>();

  constructor(view: View, redraw: () => void) {
    this.#view = view;
    this.#redraw = redraw;
    this.#pager = new Pager(redraw);
    if (view.crawl.recording.hosts.length === 1) this.#unfolded.add(0);
  }

  draw(position: number, moment: Moment): void {
    const captionOf = this.#captionsAt(position, moment);
    // In the order in which the hosts turned up, so that they do not jump about.
    const hosts = [...moment.lines.keys()].sort((one, other) => one - other);
    const rows = this.#pager.draw("hosts", hosts, ROWS, (host) => {
      const line = moment.lines.get(host) ?? [];
      const heading = this.#drawHeading(position, host, line);
      if (!this.#unfolded.has(host)) return [heading, ...drawFirstCaption(line, captionOf)];
      return [heading, ...this.#drawLine(position, host, line, captionOf)];
    });
    fillCard("queue", figure(moment.queue.length), rows);
  }

  #captionsAt(position: number, moment: Moment): CaptionOf {
    const { crawl, waits } = this.#view;
    const reasonOf = waits.at(position, moment);
    return (one) => {
      if (crawl.wentElsewhere(one)) return { tone: "plain", words: "never given out here" };
      if (position >= crawl.closed) return { tone: "notice", words: "left over" };
      const reason = reasonOf(one);
      return { tone: toneOf(reason), words: `waits for ${waits.inWords(reason)}` };
    };
  }

  #drawHeading(position: number, host: number, line: Try[]): HTMLElement {
    const isUnfolded = this.#unfolded.has(host);
    const toggle = (): void => {
      if (isUnfolded) this.#unfolded.delete(host);
      else this.#unfolded.add(host);
      this.#redraw();
    };
    const name = make("span", "name", this.#view.crawl.recording.hosts[host] ?? "");
    const size = make("span", "", `${figure(line.length)} in line`);
    const heading = button("host-name", `line ${host}`, toggle, name, size);
    const current = requestAt(this.#view, position);
    heading.ariaExpanded = String(isUnfolded);
    heading.classList.toggle(
      "current",
      !isUnfolded && line.some(({ request }) => request === current),
    );
    return heading;
  }

  /** Neighbours that wait for the same thing stand under one caption. */
  #drawLine(position: number, host: number, line: Try[], captionOf: CaptionOf): HTMLElement[] {
    let lastWords = "";
    return this.#pager.draw(`host ${host}`, line, ROWS, (one) => {
      const caption = captionOf(one);
      const row = drawRequest(
        this.#view,
        position,
        one,
        caption.tone,
        tryNumberOf(this.#view, one),
      );
      // The heading has said it.
      row.querySelector(".site")?.remove();
      if (caption.words === lastWords) return row;
      lastWords = caption.words;
      return [drawCaption(caption), row];
    });
  }
}

function drawFirstCaption(line: Try[], captionOf: CaptionOf): HTMLElement[] {
  return line.slice(0, 1).map((first) => drawCaption(captionOf(first)));
}

function drawCaption({ tone, words }: Caption): HTMLElement {
  return make("p", `caption ${tone}`, words);
}
