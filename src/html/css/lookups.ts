// Questions that would take time quadratic in the page, if each element worked out its own answer.
// Each function here remembers its answers, in a WeakMap so that they go when the page does.
import type { View } from "#html/css/view";
import type { Element, Tree } from "#html/tree";

export type Test = (element: Element) => boolean;
/** Leads from an element to another, such as its parent. */
export type Link = (element: Element) => Element | undefined;

export function remembered(test: Test): Test {
  const answers = new WeakMap<Element, boolean>();
  return (element) => {
    const answer = answers.get(element) ?? test(element);
    answers.set(element, answer);
    return answer;
  };
}

/** Leads to the first element that passes the test, on following the link again and again. */
export function nearest(link: Link, test: Test): Link {
  const answers = new WeakMap<Element, Element | undefined>();
  return (start) => {
    // All the elements on the way have the same answer.
    const passed: Element[] = [];
    let found: Element | undefined = start;
    while (found !== undefined) {
      if (answers.has(found)) {
        found = answers.get(found);
        break;
      }
      passed.push(found);
      found = link(found);
      if (found !== undefined && test(found)) break;
    }
    for (const element of passed) answers.set(element, found);
    return found;
  };
}

/** How many of the siblings that count come before an element, and how many after. */
export type Position = { before: number; after: number };

/** Gives an element's position among the siblings for which `kindOf` gives what it does for it. */
export function positions(
  view: View,
  kindOf: (element: Element) => unknown,
): (element: Element) => Position {
  const answers = new WeakMap<Element, Position>();

  function countSiblings(element: Element): void {
    const kinds = new Map<unknown, Element[]>();
    for (const sibling of view.childrenOf(view.parentOf(element) ?? element.tree.root)) {
      const kind = kindOf(sibling);
      const alike = kinds.get(kind) ?? [];
      alike.push(sibling);
      kinds.set(kind, alike);
    }
    for (const alike of kinds.values()) {
      for (const [before, sibling] of alike.entries()) {
        answers.set(sibling, { before, after: alike.length - before - 1 });
      }
    }
  }

  return (element) => {
    // A form that the view looks through is nobody's sibling.
    if (view.looksThrough(element)) return { before: 0, after: 0 };
    if (!answers.has(element)) countSiblings(element);
    return answers.get(element) ?? { before: 0, after: 0 };
  };
}

/**
 * Tests whether an element's text holds the phrase, by searching the page's whole text once. `fold`
 * is applied to both first, and must keep their length.
 */
export function contains(phrase: string, fold: (text: string) => string): Test {
  if (phrase === "") return () => true;
  const startsByTree = new WeakMap<Tree, number[]>();
  return ({ tree, textStart, textEnd }) => {
    const { text, offsets } = wholeTextOf(tree);
    let starts = startsByTree.get(tree);
    if (starts === undefined) {
      starts = startsOf(fold(phrase), fold(text));
      startsByTree.set(tree, starts);
    }
    const from = offsets[textStart] ?? text.length;
    const to = offsets[textEnd] ?? text.length;
    const start = starts[countLeading(starts, (earlier) => earlier < from)];
    return start !== undefined && start + phrase.length <= to;
  };
}

/** All the text of a page, joined, and where in it each of the tree's `textPieces` starts. */
type WholeText = { text: string; offsets: number[] };
const wholeTexts = new WeakMap<Tree, WholeText>();

function wholeTextOf(tree: Tree): WholeText {
  const known = wholeTexts.get(tree);
  if (known !== undefined) return known;
  const offsets: number[] = [];
  let length = 0;
  for (const piece of tree.textPieces) {
    offsets.push(length);
    length += piece.length;
  }
  const whole = { text: tree.textPieces.join(""), offsets };
  wholeTexts.set(tree, whole);
  return whole;
}

function startsOf(phrase: string, text: string): number[] {
  const starts: number[] = [];
  for (let start = text.indexOf(phrase); start >= 0; start = text.indexOf(phrase, start + 1)) {
    starts.push(start);
  }
  return starts;
}

/** How many members pass, in a sorted list where all that pass come first. A binary search. */
export function countLeading<Member>(
  list: readonly Member[],
  passes: (member: Member) => boolean,
): number {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const member = list[middle];
    if (member !== undefined && passes(member)) low = middle + 1;
    else high = middle;
  }
  return low;
}
