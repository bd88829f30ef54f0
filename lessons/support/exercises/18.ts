import type { Exercise } from "./exercise.ts";

export default {
  title: "Your crawler",
  file: "lessons/support/solutions/18.ts",
  cut: ["makeRules", "parseBook"],
  hints: [
    "Look at the pages before you write a selector. Their HTML is in lessons/support/site/pages.ts, and " +
      "`console.log(response.text)` works in `parseBook`.",
    "Two rules are enough: one that only follows, for the category pages and their later pages, and one with " +
      "a callback, for the books. Selectors give strings, so convert the numbers. A book that is sold out has " +
      "no number on its page.",
    `makeRules: a Rule that allows /category/ URLs and has no callback
           a Rule that allows /book/ URLs, with this.parseBook as its callback
parseBook: take the ::text of h1, .author, a.category, td.year, .price and .stock b
           take the pound sign off the price, and use 0 if there is no number of copies`,
  ],
  wrongAnswers: [
    {
      mistake: "the price stays a string",
      edit: ['Number(text(".price").replace("£", ""))', 'text(".price")'],
      rule: "as numbers",
    },
    {
      mistake: "a sold-out book has NaN copies",
      edit: ['Number(text(".stock b"))', 'parseInt(text(".stock b"))'],
      rule: "0 for a book that is sold out",
    },
    {
      mistake: "later pages are missed",
      edit: ["/\\/category\\//", "/\\/category\\/\\w+$/"],
      rule: "on its later pages too",
    },
    {
      mistake: "every other link is followed",
      edit: ["allow: /\\/category\\//", "deny: /\\/book\\//"],
      rule: "ask for no page but",
    },
  ],
} satisfies Exercise;
