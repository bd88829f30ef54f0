import type { Exercise } from "./exercise.ts";

export default {
  title: "Selectors",
  file: "src/http/selector.ts",
  cut: ["Selector.css", "SelectorList.get", "SelectorList.getAll", "SelectorList.css", "take"],
  hints: [
    "`partsOf(query)` has done the CSS: each part has a `target` and a `matches(node)`. `nextNode(node, " +
      "root)` walks the tree, and gives null at the end.",
    "Walk the tree once, and offer each node to every part: the matches then come in document order with no " +
      "sorting. A text node has its string in `data`, and an element its attributes in `attribs`. An empty " +
      "string is a match, so compare with undefined.",
    `take: for "text", the data of a text node (isText) whose parent matches
      else only an element (isTag) that matches: itself, or for "@name" its attribs[name]
Selector.css: a string gives an empty SelectorList
              keep the root's parent, and set it to null
              for each node from the root on, and each part: push a new Selector of what take gives
              put the parent back
get, getAll: get() of the first member, or of each
SelectorList.css: push the matches of each member into one new SelectorList`,
  ],
  wrongAnswers: [
    {
      mistake: "::text takes the text of descendants",
      edit: [
        "isText(node) && part.matches(node.parent!) ? node.data",
        "isTag(node) && part.matches(node) ? textContent(node)",
      ],
      rule: "For `::text`",
    },
    {
      mistake: "an empty attribute is dropped",
      edit: ["if (match !== undefined)", "if (match)"],
      rule: "an empty value counts",
    },
    {
      mistake: "the element itself is skipped",
      edit: ["| null = root;", "| null = nextNode(root, root);"],
      rule: "looks at that element itself",
    },
    {
      mistake: "the parent is not put back",
      edit: ["root.parent = parent;", ""],
      rule: "puts it back afterwards",
    },
    {
      mistake: "a plain array in place of a SelectorList",
      edit: ["SelectorList.from(this", "Array.from(this"],
      rule: "gives one SelectorList",
    },
  ],
} satisfies Exercise;
