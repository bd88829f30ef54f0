// Whether one element matches: the tests that a step such as `li.next:has(a)` is made of.
import { parse, SelectorType, type PseudoSelector, type Selector as Token } from "css-what";
import nthCheck from "nth-check";
import { compileByLibrary } from "#html/css/library";
import {
  contains,
  countLeading,
  nearest,
  positions,
  remembered,
  type Link,
  type Test,
} from "#html/css/lookups";
import { isScope, pathOf, type Combinator } from "#html/css/steps";
import type { View } from "#html/css/view";
import type { Element } from "#html/tree";

/** How the selector sees the tree, and which elements `:scope` stands for. */
export type Context = { view: View; isScope: Test };

/** Tests that an element is all that the tokens ask, as in `li.next`. They hold no combinator. */
export function compileTest(tokens: Token[], context: Context): Test {
  const canMatch: Test = (element) => context.view.canMatch(element);
  return tokens.map((token) => compileToken(token, context)).reduce(both, canMatch);
}

function compileToken(token: Token, context: Context): Test {
  if (token.type === SelectorType.Tag && token.namespace === null) {
    const name = token.name.toLowerCase();
    return (element) => element.name === name;
  }
  const test = token.type === SelectorType.Pseudo ? compilePseudo(token, context) : undefined;
  return test ?? compileByLibrary(token);
}

/** The pseudo-classes that look at other elements. Undefined for the rest. */
function compilePseudo({ name, data }: PseudoSelector, context: Context): Test | undefined {
  if (Array.isArray(data)) return compileWithSelectors(name, data, context);
  if (data !== null) return compileWithText(name, data, context);
  if (name === "scope") return context.isScope;
  if (name === "first-child") return (element) => context.view.hasNone("previous", element);
  if (name === "last-child") return (element) => context.view.hasNone("next", element);
  const meaning = SHORTHANDS.get(name);
  return meaning === undefined ? undefined : compileTest(parse(meaning).flat(), context);
}

const SHORTHANDS = new Map([
  ["only-child", ":first-child:last-child"],
  ["first-of-type", ":nth-of-type(1)"],
  ["last-of-type", ":nth-last-of-type(1)"],
  ["only-of-type", ":first-of-type:last-of-type"],
]);

function compileWithSelectors(
  name: string,
  selectors: Token[][],
  context: Context,
): Test | undefined {
  switch (name) {
    case "is":
    case "where":
    case "matches":
      return anyOf(selectors.map((selector) => compileIs(selector, context)));
    case "not": {
      const matches = anyOf(selectors.map((selector) => compileIs(selector, context)));
      return (element) => !matches(element);
    }
    case "has":
      return anyOf(selectors.map((selector) => compileHas(selector, context)));
    default:
      return undefined;
  }
}

function compileWithText(name: string, text: string, context: Context): Test | undefined {
  switch (name) {
    case "contains":
      return contains(text, (same) => same);
    case "icontains":
      // "İ" is the one letter that is longer in lower case.
      return contains(text, (mixed) => mixed.replaceAll("İ", "i").toLowerCase());
    case "nth-child":
      return compileNthChild(text, "before", context);
    case "nth-last-child":
      return compileNthChild(text, "after", context);
    case "nth-of-type":
      return compileNth(text, "before", context.view, (element) => element.name);
    case "nth-last-of-type":
      return compileNth(text, "after", context.view, (element) => element.name);
    default:
      return undefined;
  }
}

/** `:nth-child(2)` counts every sibling, and `:nth-child(2 of .book)` only the books. */
function compileNthChild(text: string, side: "before" | "after", context: Context): Test {
  const [, formula = text, among = "*"] = /^(.+?)\sof\s(.+)$/is.exec(text) ?? [];
  const counts = anyOf(parse(among).map((selector) => compileIs(selector, context)));
  const isNth = compileNth(formula, side, context.view, counts);
  return (element) => counts(element) && isNth(element);
}

function compileNth(
  formula: string,
  side: "before" | "after",
  view: View,
  kindOf: (element: Element) => unknown,
): Test {
  const fits = nthCheck(formula);
  const positionOf = positions(view, kindOf);
  return (element) => fits(positionOf(element)[side]);
}

/** `:is(ul > li a)` looks back: an `a` inside an element that is an `li` whose parent is a `ul`. */
function compileIs(selector: Token[], context: Context): Test {
  const { first, steps } = pathOf(selector);
  let test = first.length === 0 ? context.isScope : compileTest(first, context);
  for (const { combinator, tokens } of steps) {
    test = both(compileTest(tokens, context), lookBack(combinator, test, context.view));
  }
  return test;
}

/** `:has(> li a)` looks ahead: for a child that is an `li` with an `a` inside. */
function compileHas(selector: Token[], context: Context): Test {
  const { first, steps } = pathOf(selector);
  if (!first.every(isScope)) steps.unshift({ combinator: " ", tokens: first });
  let test: Test = () => true;
  for (const { combinator, tokens } of steps.toReversed()) {
    test = lookAhead(combinator, both(compileTest(tokens, context), test), context.view);
  }
  return test;
}

/** Tests whether the combinator leads to the element from one that passes the test. */
function lookBack(combinator: Combinator, test: Test, view: View): Test {
  const previous: Link = (element) => view.previousOf(element);
  switch (combinator) {
    case " ":
      return leadsAnywhere(nearest((element) => element.parent, test));
    case ">":
      return leadsTo((element) => view.parentOf(element), test);
    case "+":
      return leadsTo(previous, test);
    case "~":
      return leadsAnywhere(nearest(previous, test));
  }
}

/** Tests whether the combinator leads from the element to one that passes the test. */
function lookAhead(combinator: Combinator, test: Test, view: View): Test {
  const next: Link = (element) => view.nextOf(element);
  switch (combinator) {
    case " ": {
      const firstAfter = nearest(nextInDocument, test);
      return (element) => (firstAfter(element)?.order ?? Infinity) <= element.lastOrder;
    }
    case ">":
      return remembered((element) => view.childrenOf(element).some(test));
    case "+":
      return leadsTo(next, test);
    case "~":
      return leadsAnywhere(nearest(next, test));
  }
}

function nextInDocument({ tree, order }: Element): Element | undefined {
  return tree.elements[countLeading(tree.elements, (element) => element.order <= order)];
}

function leadsTo(link: Link, test: Test): Test {
  return (element) => {
    const other = link(element);
    return other !== undefined && test(other);
  };
}

function leadsAnywhere(link: Link): Test {
  return (element) => link(element) !== undefined;
}

function both(first: Test, second: Test): Test {
  return (element) => first(element) && second(element);
}

function anyOf(tests: Test[]): Test {
  return (element) => tests.some((test) => test(element));
}
