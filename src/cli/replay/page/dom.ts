import type { Tone } from "#cli/replay/model/words";

export type Child = Node | string;

/** The only way in for text, which `append` never reads as markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className !== "") element.className = className;
  element.append(...children);
  return element;
}

/** `key` names it among its neighbours, so that it keeps the focus when they are drawn anew. */
export function button(
  className: string,
  key: string,
  onPress: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const element = make("button", className, ...children);
  element.dataset.key = key;
  element.addEventListener("click", onPress);
  return element;
}

export function tag(tone: Tone, text: string): HTMLElement {
  return make("span", `tag ${tone}`, text);
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (element === null) throw new Error(`The page has no #${id}`);
  return element;
}

export function inputById(id: string): HTMLInputElement {
  const element = byId(id);
  if (!(element instanceof HTMLInputElement)) throw new Error(`#${id} is no input`);
  return element;
}

/** Replaces the contents. The focus stays on the button with the same key, or else nearby. */
export function redraw(container: HTMLElement, children: Child[]): void {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && container.contains(focused);
  const key = hadFocus ? focused.dataset.key : undefined;
  container.replaceChildren(...children);
  if (!hadFocus) return;
  const same = [...container.querySelectorAll("button")].find((one) => one.dataset.key === key);
  if (same === undefined && !container.hasAttribute("tabindex")) container.tabIndex = -1;
  (same ?? container).focus({ preventScroll: true });
}
