import { readable } from "#cli/replay/model/names";
import type { Part, Sentence } from "#cli/replay/model/words";
import { make, type Child } from "#cli/replay/page/dom";
import type { View } from "#cli/replay/page/view";

/** In a sentence, a longer URL loses its middle. */
const LONGEST_NAME = 70;

/** A URL on one line. If it must be cut, it keeps the start of its site and the end of its path. */
export function drawLabel(view: View, address: number): HTMLElement {
  const { site, path } = view.nameOf(address);
  const label = make("span", "label", make("span", "path", make("bdi", "", path)));
  if (site !== "") label.prepend(make("span", "site", site));
  label.title = readable(view.crawl.url(address));
  return label;
}

/** Each URL in it leads to its story, but for `current`, whose story this is. */
export function drawSentence(view: View, sentence: Sentence, current?: number): Child[] {
  const parts = sentence.filter((part) => part !== "");
  return parts.map((part, index) => {
    if (typeof part === "string") return part;
    if ("code" in part) return make("code", "", part.code);
    if (part.address === current) return pronounAfter(parts[index - 1]);
    return drawLink(view, part.address);
  });
}

function pronounAfter(before: Part | undefined): string {
  if (before === undefined) return "It";
  return typeof before === "string" && before.endsWith(". ") ? "This page" : "this page";
}

/** An anchor, because a button cannot wrap along with the words around it. */
export function drawLink(view: View, address: number): HTMLElement {
  const anchor = make("a", "", shortName(view, address));
  anchor.href = "#finder";
  anchor.addEventListener("click", (event) => {
    event.preventDefault();
    view.openStory(address);
  });
  return anchor;
}

function shortName(view: View, address: number): string {
  const { site, path } = view.nameOf(address);
  const name = site + path;
  // A lone slash would be lost among the words.
  if (name === "/") return view.crawl.url(address).replace(/^https?:\/\//, "");
  return name.length > LONGEST_NAME ? `${name.slice(0, 24)}…${name.slice(-44)}` : name;
}
