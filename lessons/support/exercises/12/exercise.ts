import type { Exercise } from "../exercise.ts";

export default {
  title: "Selectors",
  file: "src/html/selector.ts",
  hints: [
    "A Selector holds one of two things, so each of its methods begins by asking whether `node` " +
      "is a string. `partsOf(query)` has done the CSS for you.",
    "In `css`, do not make Selectors as you go. First gather each match beside its number, in one " +
      "array for all the parts. Then you have something to sort.",
    `Selector.css:      a string gives an empty SelectorList
                   for each part, and each element that it finds, keep by the target's kind:
                     the element, with its order
                     the data of each of its own texts, with that text's order
                     the attribute if it is there, with the element's order
                   sort by order, and push a new Selector for each
SelectorList.css:  push the matches of each member into one new SelectorList`,
  ],
  wrongAnswers: [
    {
      mistake: "an attribute's name is not put in lower case",
      edit: ["name.toLowerCase()", "name"],
      rule: "in any case",
      says: "only in lower case",
    },
    {
      mistake: "`css` gives a plain array",
      edit: ["const list = new SelectorList();", "const list = [];"],
      rule: "a Selector for each element",
      says: "plain array",
    },
    {
      mistake: "a nested query searches the whole page",
      edit: ["part.find(scope)", "part.find(scope.tree.root)"],
      rule: "starts at its own element",
      says: "whole page",
    },
    {
      mistake: "::text takes all the text inside",
      edit: ["value: text.data", "value: element.text"],
      rule: "`::text` gives",
      says: "`element.text` joins",
    },
    {
      mistake: "an empty attribute is dropped",
      edit: ["value === undefined ? [] :", "!value ? [] :"],
      rule: "`::attr(name)` gives",
      says: "An empty string is falsy",
    },
    {
      mistake: "a missing attribute is kept",
      edit: [
        "value === undefined ? [] : [{ value, order",
        'false ? [] : [{ value: value ?? "", order',
      ],
      rule: "`::attr(name)` gives",
      says: "lacks the attribute",
    },
    {
      mistake: "only the first part is used",
      edit: ["for (const part of parts)", "for (const part of parts.slice(0, 1))"],
      rule: "several parts",
      says: "Only one part",
    },
    {
      mistake: "the matches are not sorted",
      edit: ["matches.sort((first, second) => first.order - second.order);", ""],
      rule: "several parts",
      says: "one part after another",
    },
    {
      mistake: "a text is sorted by its element's number",
      edit: ["order: text.order", "order: element.order"],
      rule: "Texts come in document order",
      says: "its own `order`",
    },
    {
      mistake: "a list's `css` gives a plain array",
      edit: ["return joined;", "return Array.from(joined);"],
      rule: "on each member in turn",
      says: "plain array",
    },
    {
      mistake: "all the matches are spread into one call",
      edit: [
        "for (const match of member.css(query)) joined.push(match);",
        "joined.push(...member.css(query));",
      ],
      rule: "200,000 matches",
      says: "argument",
    },
    {
      mistake: "no string is copied",
      edit: ['import { detach } from "#html/detach";', "const detach = (text: string) => text;"],
      rule: "keeps its page in memory",
      says: "Solved",
    },
    {
      mistake: "no hardening at all, which must still crawl the practice site",
      edit: [
        ['import { detach } from "#html/detach";', "const detach = (text: string) => text;"],
        [
          "for (const match of member.css(query)) joined.push(match);",
          "joined.push(...member.css(query));",
        ],
      ],
      rule: "200,000 matches",
      says: "Solved",
    },
  ],
} satisfies Exercise;
