// Follows a selector from left to right. Each step takes all the elements found so far at once, and
// so meets no element twice.
import type { Selector as Token } from "css-what";
import { countLeading, nearest, type Link } from "#html/css/lookups";
import { compileTest, type Context } from "#html/css/match";
import { allTokensIn, isScope, namesIn, pathOf, type Path, type Step } from "#html/css/steps";
import { View } from "#html/css/view";
import type { Element } from "#html/tree";

/**
 * Gives the elements that match, once each and in document order. A selector starts at the scope or
 * inside it, so no ancestor helps it to match. Only `+` and `~` lead out, to later siblings.
 */
export type Finder = (scope: Element) => Element[];

/** Both lists are in document order, with no repeats. */
type Move = (from: Element[]) => Element[];

export function compileFinder(selectors: Token[][]): Finder {
  const finders = selectors.map(compileSelector);
  const [first] = finders;
  if (first !== undefined && finders.length === 1) return first;
  return (scope) => {
    const lists = finders.map((find) => find(scope)).filter((list) => list.length > 0);
    // One selector's list is in order already.
    return lists.length > 1 ? inOrder(lists) : (lists[0] ?? []);
  };
}

function compileSelector(selector: Token[]): Finder {
  const path = pathOf(selector);
  const tokens = allTokensIn(selector);
  const view = new View(namesIn(tokens));
  // Whoever asks an implied element has found it by name, and goes on in the browser's tree.
  const browserView = new View([...namesIn(tokens), "tbody", "tr", "colgroup"]);

  // A `:scope` at the start is where the search begins, so it needs no test.
  const isScopeAtStart = (): boolean => true;
  const findUsually = compilePath(path, { view, isScope: isScopeAtStart });
  const findFromImplied = compilePath(path, { view: browserView, isScope: isScopeAtStart });
  const hasLaterScope = tokens.some((token) => isScope(token) && !path.first.includes(token));

  return (scope) => {
    const isImplied = scope.standing === "implied";
    if (!hasLaterScope) return isImplied ? findFromImplied(scope) : findUsually(scope);
    // What `:not(:scope)` remembers holds for one scope only, so each gets tests of its own.
    const starts = new Set(startsOf(scope));
    const context: Context = {
      view: isImplied ? browserView : view,
      isScope: (element) => starts.has(element),
    };
    return compilePath(path, context)(scope);
  };
}

function compilePath({ first, steps }: Path, context: Context): Finder {
  const test = compileTest(first, context);
  const [name] = namesIn(first);
  const isRelative = first.length === 0 || first.some(isScope);
  const moves = steps.map((step) => compileMove(step, context));
  return (scope) => {
    const candidates = isRelative ? startsOf(scope) : between(scope, scope.order, name);
    let found = candidates.filter(test);
    for (const move of moves) found = move(found);
    return found;
  };
}

/** What `:scope` stands for. For a whole page, that is its top element. */
function startsOf(scope: Element): Element[] {
  if (scope !== scope.tree.root) return [scope];
  return scope.children.filter((child) => child.kind === "element");
}

function compileMove({ combinator, tokens }: Step, context: Context): Move {
  const { view } = context;
  const test = compileTest(tokens, context);
  const [name] = namesIn(tokens);
  switch (combinator) {
    case " ":
      return (from) => descendantsOf(from, name).filter(test);
    case ">":
      return (from) => inOrder(from.map((element) => view.childrenOf(element).filter(test)));
    case "+":
      return (from) =>
        inOrder([from.flatMap((element) => view.nextOf(element) ?? []).filter(test)]);
    case "~": {
      const nextMatch = nearest((element) => view.nextOf(element), test);
      return (from) => allAlong(nextMatch, from);
    }
  }
}

/** The elements inside any of these. With a name, only those that have it. */
function descendantsOf(ancestors: Element[], name: string | undefined): Element[] {
  const descendants: Element[] = [];
  let searchedUpTo = 0;
  for (const ancestor of ancestors) {
    if (ancestor.order <= searchedUpTo) continue;
    for (const element of between(ancestor, ancestor.order + 1, name)) descendants.push(element);
    searchedUpTo = ancestor.lastOrder;
  }
  return descendants;
}

/** The elements from a number in document order to the end of the holder. No walk is needed. */
function between(holder: Element, firstOrder: number, name: string | undefined): Element[] {
  const list = name === undefined ? holder.tree.elements : holder.tree.elementsNamed(name);
  const start = countLeading(list, (element) => element.order < firstOrder);
  const end = countLeading(list, (element) => element.order <= holder.lastOrder);
  return list.slice(start, end);
}

/** Every element that the link leads to, on following it again and again from any of the starts. */
function allAlong(link: Link, starts: Element[]): Element[] {
  const found = new Set<Element>();
  for (const start of starts) {
    let element = link(start);
    while (element !== undefined && !found.has(element)) {
      found.add(element);
      element = link(element);
    }
  }
  return inOrder([[...found]]);
}

/** Joins the lists into one, in document order and with no repeats. */
function inOrder(lists: Element[][]): Element[] {
  const all: Element[] = [];
  for (const list of lists) {
    for (const element of list) all.push(element);
  }
  if (isInOrder(all)) return all;
  all.sort((first, second) => first.order - second.order);
  return all.filter((element, index) => element !== all[index + 1]);
}

/** Most lists are, and this look costs much less than a sort. */
function isInOrder(elements: Element[]): boolean {
  let lastOrder = 0;
  for (const { order } of elements) {
    if (order <= lastOrder) return false;
    lastOrder = order;
  }
  return true;
}
