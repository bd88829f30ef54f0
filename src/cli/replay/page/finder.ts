// The search, the list of URLs by what became of them, and the story of the one that is chosen.
import { FATE_ORDER, FATES, type Fate } from "#cli/replay/model/fates";
import { count, figure } from "#cli/replay/model/words";
import { button, byId, inputById, make, redraw, tag } from "#cli/replay/page/dom";
import { makeOneTabStop } from "#cli/replay/page/keys";
import { Pager } from "#cli/replay/page/pager";
import { drawStory, drawStranger } from "#cli/replay/page/story";
import { drawLabel } from "#cli/replay/page/text";
import type { View } from "#cli/replay/page/view";

const ROWS = 12;

export class Finder {
  readonly #view: View;
  readonly #input = inputById("search");
  readonly #results = byId("results");
  readonly #pager = new Pager(() => this.#draw());
  readonly #byFate = new Map<Fate, number[]>();
  #fate: Fate | undefined;
  #chosen: number | undefined;

  constructor(view: View) {
    this.#view = view;
    for (const [address, { finding }] of view.files.entries()) {
      const alike = this.#byFate.get(finding.fate) ?? [];
      alike.push(address);
      this.#byFate.set(finding.fate, alike);
    }
    this.#input.addEventListener("input", () => this.#show(undefined, undefined));
    this.#input.addEventListener("keydown", (event) => this.#onKey(event));
    this.#draw();
  }

  open(address: number): void {
    this.#show(this.#fate, address);
    this.#results.focus({ preventScroll: true });
    byId("finder").scrollTop = 0;
    this.#results.firstElementChild?.scrollIntoView({ block: "nearest" });
    this.#results.querySelector(".verdict")?.scrollIntoView({ block: "nearest" });
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== "Enter" || this.#input.value.trim() === "") return;
    const { exact, others, isStranger } = this.#view.search(this.#input.value);
    const best = exact ?? others[0];
    if (best !== undefined && !isStranger) this.open(best);
  }

  #show(fate: Fate | undefined, chosen: number | undefined): void {
    this.#fate = fate;
    this.#chosen = chosen;
    this.#pager.reset();
    this.#draw();
  }

  #draw(): void {
    const fates = FATE_ORDER.filter((fate) => this.#byFate.has(fate));
    redraw(
      byId("fates"),
      fates.map((fate) => this.#drawFate(fate)),
    );
    redraw(this.#results, this.#drawResults());
    for (const list of this.#results.querySelectorAll(".rows")) makeOneTabStop(list);
  }

  #drawFate(fate: Fate): HTMLElement {
    const { label, tone } = FATES[fate];
    const isPressed = fate === this.#fate;
    const toggle = (): void => {
      this.#input.value = "";
      this.#show(isPressed && this.#chosen === undefined ? undefined : fate, undefined);
    };
    const size = make("b", "", figure(this.#byFate.get(fate)?.length ?? 0));
    const chip = button(`chip ${tone}`, fate, toggle, `${label} `, size);
    chip.ariaPressed = String(isPressed);
    return chip;
  }

  #drawResults(): HTMLElement[] {
    const query = this.#input.value.trim();
    if (this.#chosen !== undefined) {
      const close = button(
        "close",
        "close",
        () => this.#show(this.#fate, undefined),
        "‹ Back to the list",
      );
      return [close, ...drawStory(this.#view, this.#pager, this.#chosen)];
    }
    if (query !== "") return this.#drawSearch(query);
    if (this.#fate !== undefined) {
      return this.#drawList(this.#byFate.get(this.#fate) ?? [], FATES[this.#fate].label);
    }
    return this.#drawList([...this.#view.files.keys()], "Every URL that turned up");
  }

  #drawSearch(query: string): HTMLElement[] {
    const { exact, others, isStranger } = this.#view.search(query);
    if (isStranger)
      return [drawStranger(this.#view, query), ...this.#drawList(others, "Much like it")];
    if (exact === undefined) return this.#drawList(others, "Matches");
    return [
      ...drawStory(this.#view, this.#pager, exact),
      ...this.#drawList(others, "Other matches"),
    ];
  }

  #drawList(addresses: number[], title: string): HTMLElement[] {
    if (addresses.length === 0) return [];
    const rows = this.#pager.draw("list", addresses, ROWS, (address) => {
      const { label, tone } = FATES[this.#view.files[address]?.finding.fate ?? "unknown"];
      const parts = [drawLabel(this.#view, address), tag(tone, label)];
      return button("row result", `url ${address}`, () => this.open(address), ...parts);
    });
    const size = make("span", "", count(addresses.length, "URL"));
    return [
      make("h3", "list-name", make("span", "name", title), size),
      make("div", "rows", ...rows),
    ];
  }
}
