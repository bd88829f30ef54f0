import { byId } from "#cli/replay/page/dom";

export interface Controls {
  position: number;
  goTo(position: number): void;
  toggle(): void;
}

/** These keys do the same wherever the focus is, except in the search box, where they type. */
export function listenToKeys(controls: Controls): void {
  const search = byId("search");
  const actions = new Map<string, () => void>([
    [" ", () => controls.toggle()],
    ["ArrowLeft", () => controls.goTo(controls.position - 1)],
    ["ArrowRight", () => controls.goTo(controls.position + 1)],
    ["Home", () => controls.goTo(0)],
    ["End", () => controls.goTo(Infinity)],
    ["/", () => search.focus()],
  ]);

  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowUp" || event.key === "ArrowDown") moveAmongRows(event);
    const action = actions.get(event.key);
    if (action === undefined || event.target === search) return;
    event.preventDefault();
    if (event.key !== " " || !event.repeat) action();
  });
  document.addEventListener("focusin", ({ target }) => {
    const list = target instanceof Element ? target.closest(".rows") : null;
    if (list !== null) makeOneTabStop(list);
  });
  // Firefox presses a button as Space comes up, even if its going down was prevented.
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && event.target !== search) event.preventDefault();
  });
}

/** Tab stops once in the list, and ↑ and ↓ move within it. */
export function makeOneTabStop(list: Element): void {
  const rows = [...list.querySelectorAll("button")];
  const stop = rows.find((row) => row === document.activeElement) ?? rows[0];
  for (const row of rows) row.tabIndex = row === stop ? 0 : -1;
}

function moveAmongRows(event: KeyboardEvent): void {
  const list = event.target instanceof Element ? event.target.closest(".rows, #bars") : null;
  if (list === null) return;
  event.preventDefault();
  const rows = [...list.querySelectorAll("button")];
  const index = rows.findIndex((row) => row === event.target);
  rows[event.key === "ArrowUp" ? index - 1 : index + 1]?.focus();
}
