import { figure } from "#cli/replay/model/words";
import { button } from "#cli/replay/page/dom";

const STRIDE = 100;

/** Shows the start of each long list, and remembers how much more of it has been asked for. */
export class Pager {
  readonly #shown = new Map<string, number>();
  readonly #redraw: () => void;
  /** While more of a list is being drawn: where that begins. The focus goes there. */
  #reveal: { key: string; index: number; elements: HTMLElement[] } | undefined;

  constructor(redraw: () => void) {
    this.#redraw = redraw;
  }

  /** The first members, and a button for more if there are any. `key` names the list. */
  draw<Member>(
    key: string,
    members: readonly Member[],
    atFirst: number,
    drawOne: (member: Member) => HTMLElement | HTMLElement[],
  ): HTMLElement[] {
    const asked = this.#shown.get(key) ?? atFirst;
    // The button would take as much room as one more member.
    const shown = members.length === asked + 1 ? members.length : asked;
    const each = members.slice(0, shown).map((member) => [drawOne(member)].flat());
    if (this.#reveal?.key === key) this.#reveal.elements = each[this.#reveal.index] ?? [];
    const drawn = each.flat();
    if (shown >= members.length) return drawn;
    const showMore = (): void => this.#showMore(key, shown);
    const words = `and ${figure(members.length - shown)} more`;
    return [...drawn, button("row more", `more ${key}`, showMore, words)];
  }

  reset(): void {
    this.#shown.clear();
  }

  #showMore(key: string, shown: number): void {
    this.#shown.set(key, shown + STRIDE);
    this.#reveal = { key, index: shown, elements: [] };
    this.#redraw();
    const buttons = this.#reveal.elements.map((one) => one.querySelector("button") ?? one);
    buttons.find((one) => one.matches("button"))?.focus();
    this.#reveal = undefined;
  }
}
