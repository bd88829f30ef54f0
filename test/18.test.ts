import assert from "node:assert/strict";
import { HttpResponse, Request } from "#http";
import { iterateOutputs } from "#spiders";
import { pathOf, SITE } from "../lessons/support/practice.ts";
import { BOOKS } from "../lessons/support/site/books.ts";
import { createSite } from "../lessons/support/site/site.ts";
import Bookshop from "../lessons/support/solutions/18.ts";
import { assertScrapesEveryBook, crawlBookshop } from "./support/bookshop.ts";
import { collect } from "./support/pages.ts";
import { suite } from "./support/suite.ts";

/** So that `parseBook` can be checked before the rules are written. */
class WithoutRules extends Bookshop {
  makeRules() {
    return [];
  }
}

/** Compares only the fields that `expected` has. */
async function assertFields(slug, expected) {
  const url = `${SITE}/book/${slug}`;
  const response = new HttpResponse(new Request(url), createSite()(new URL(url), ""));
  const [book = {}] = await collect(iterateOutputs(new WithoutRules(SITE).parseBook(response)));
  const actual = Object.fromEntries(Object.keys(expected).map((name) => [name, book[name]]));
  assert.deepEqual(actual, expected, `From /book/${slug}:`);
}

suite("Bookshop", (test) => {
  test("`parseBook` gives the page's `url`, and the book's `title` as its heading spells it.", async () => {
    await assertFields("emma", { url: `${SITE}/book/emma`, title: "Emma" });
    await assertFields("hypothesis", { title: "Science & Hypothesis" });
  });

  test("`parseBook` gives the `author` and the `category` as the page spells them, with no words around them.", async () => {
    await assertFields("emma", { author: "Jane Austen", category: "Fiction" });
    await assertFields("japan", { author: "Isabella Bird", category: "Travel" });
  });

  test("`parseBook` gives the `year` and the `price` as numbers, the price in pounds.", async () => {
    await assertFields("emma", { year: 1815, price: 6.5 });
    await assertFields("kim", { year: 1901, price: 4.25 });
  });

  test("`parseBook` gives the number of `copies` in stock, which is 0 for a book that is sold out.", async () => {
    await assertFields("emma", { copies: 3 });
    await assertFields("kim", { copies: 0 });
  });

  test("The rules of `makeRules` lead to every book of every category, on its later pages too, and only books become items.", () =>
    assertScrapesEveryBook());

  test("The rules of `makeRules` ask for no page but the home page, category pages and book pages.", async () => {
    const paths = (await crawlBookshop()).requests.map(({ url }) => pathOf(url));
    const others = paths.filter((path) => !/^\/($|category\/|book\/)/.test(path));
    assert.deepEqual(others, [], "The other pages that were asked for:");
  });

  test("In a whole crawl, each item has exactly the fields of `Book`, all of them right.", async () => {
    const { books } = await crawlBookshop();
    for (const { slug, category, ...fields } of BOOKS) {
      const url = `${SITE}/book/${slug}`;
      const expected = { url, ...fields, category: category[0].toUpperCase() + category.slice(1) };
      assert.deepEqual({ ...books.find((book) => book.url === url) }, expected);
    }
  });
});
