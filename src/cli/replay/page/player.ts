// The current position, the controls that move it, and the sentence that tells of it.
import { narrate, toneOfStep } from "#cli/replay/model/narration";
import { duration, figure } from "#cli/replay/model/words";
import { byId, inputById, make, redraw } from "#cli/replay/page/dom";
import { drawSentence } from "#cli/replay/page/text";
import type { View } from "#cli/replay/page/view";

const FRAME = 350;
/** A long crawl takes longer strides, so that none plays for much more than a minute. */
const MOST_FRAMES = 250;

export class Player {
  position = 0;
  readonly #view: View;
  readonly #onMove: (position: number) => void;
  readonly #slider = inputById("position");
  #timer: number | undefined;

  constructor(view: View, onMove: (position: number) => void) {
    this.#view = view;
    this.#onMove = onMove;
    this.#slider.max = String(view.crawl.length);
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
    byId("back").addEventListener("click", () => this.goTo(this.position - 1));
    byId("next").addEventListener("click", () => this.goTo(this.position + 1));
    byId("play").addEventListener("click", () => this.toggle());
  }

  goTo(position: number): void {
    this.pause();
    this.#show(position);
  }

  toggle(): void {
    if (this.#timer === undefined) this.#play();
    else this.pause();
  }

  pause(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    byId("play").textContent = "Play";
    byId("narration").ariaLive = "polite";
  }

  #play(): void {
    const { length } = this.#view.crawl;
    const stride = Math.ceil(length / MOST_FRAMES);
    if (this.position === length) this.#show(0);
    byId("play").textContent = "Pause";
    // A screen reader could not keep up.
    byId("narration").ariaLive = "off";
    this.#timer = setInterval(() => {
      this.#show(this.position + stride);
      if (this.position === length) this.pause();
    }, FRAME);
  }

  #show(wanted: number): void {
    const { crawl } = this.#view;
    const position = Math.min(Math.max(wanted, 0), crawl.length);
    const step = crawl.stepAt(position);
    const time = duration(crawl.timeAt(position));
    const status = `Step ${figure(position)} of ${figure(crawl.length)}`;
    this.position = position;
    this.#slider.valueAsNumber = position;
    this.#slider.ariaValueText = `${status}, at ${time}`;
    byId("status").replaceChildren(make("span", "", status), make("span", "", time));
    byId("narration").className = step === undefined ? "plain" : toneOfStep(step);
    redraw(byId("narration"), drawSentence(this.#view, narrate(crawl, position)));
    this.#onMove(position);
  }
}
