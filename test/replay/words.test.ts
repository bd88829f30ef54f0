import assert from "node:assert/strict";
import { createNamer, readable } from "#cli/replay/model/names";
import { createSearch } from "#cli/replay/model/search";
import { duration } from "#cli/replay/model/words";
import { suite } from "../support/suite.ts";

const URLS = ["/book/kim-2", "/book/kim", "/%E6%96%B0%E9%97%BB", "/about?tab=Team"].map(
  (path) => `http://shop.test${path}`,
);

suite("A replay's words and search", (test) => {
  test("a time is given in the unit that suits it", () => {
    const times = [0, 0.44, 12.4, 999.6, 1500, 119_600, 3_725_000];
    const words = ["0 ms", "0.4 ms", "12 ms", "1 s", "1.5 s", "2 min", "62 min 5 s"];
    assert.deepEqual(times.map(duration), words);
  });

  test("a URL shows its letters, but nothing invisible and no broken bytes", () => {
    assert.equal(readable("/%E6%96%B0%20%2F%E2%80%AEa%FF"), "/新%20%2F%E2%80%AEa%FF");
  });

  test("the site is named only if it is not the only one that was asked", () => {
    const urls = ["http://a.test/x", "https://a.test/x", "http://b.test/x"];
    const sitesWith = (...addresses) => {
      const nameOf = createNamer({ urls, requests: addresses.map((address) => ({ address })) });
      return urls.map((_url, address) => nameOf(address).site);
    };
    assert.deepEqual(sitesWith(0), ["", "https://a.test", "b.test"]);
    assert.deepEqual(sitesWith(0, 1, 2), ["http://a.test", "https://a.test", "b.test"]);
    assert.deepEqual(sitesWith(0, 2), ["a.test", "https://a.test", "b.test"]);
  });

  test("a URL is found whole, by its path, or by words in any case", () => {
    const search = createSearch(URLS);
    for (const query of [
      " HTTP://me:pw@Shop.test/book/kim#top ",
      "shop.test/book/kim",
      "/book/kim",
    ]) {
      assert.deepEqual(search(query), { exact: 1, others: [0], isStranger: false });
    }
    assert.deepEqual(search("KIM book").others, [1, 0]);
    assert.equal(search("新闻").exact, 2);
    assert.equal(search("team").exact, 3);
  });

  test("a URL is found however it is escaped, and in any order of its query", () => {
    const paths = ["/a|b", "/t%7ex", "/my%20file", "/q?b=1&a=2", "/a%2Fb", "/x~", "/x%7E"];
    const search = createSearch(paths.map((path) => `http://shop.test${path}`));
    const typed = ["/a%7Cb", "/t~x", "/my file", "/q?a=2&b=1", "/a%2fb", "/x~", "/x%7E"];
    for (const [address, path] of typed.entries()) {
      assert.equal(search(path).exact, address, path);
      assert.equal(search(`http://shop.test${path}`).exact, address, path);
    }
    assert.equal(search("http://shop.test/a/b").isStranger, true);
  });

  test("a URL that is not there is a stranger, and those like it are offered", () => {
    const search = createSearch(URLS);
    assert.deepEqual(search("https://www.shop.test/books/kim/"), {
      others: [1, 0],
      isStranger: true,
    });
    assert.equal(search("http://shop.test/book/ki").isStranger, true);
    assert.deepEqual(search("/book/kim-"), { exact: undefined, others: [0], isStranger: false });
  });
});
