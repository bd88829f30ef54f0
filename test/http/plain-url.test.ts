import assert from "node:assert/strict";
import fc from "fast-check";
import { Request } from "#http";
import { isPlainUrl, trustOriginOf } from "#http/plain-url";
import { suite } from "../support/suite.ts";

const SHOP = "http://shop.test";
const PIECES = [..."/////??##..aZ9_~+,=&%:@-\\' \t^|`é", "..", "%2e", "%2E.", ":80", "book"];

suite("A plain URL", (test) => {
  test("is one that the parser would leave as it is", () => {
    trustOriginOf(new URL(SHOP));
    const endings = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 });
    const urls = fc.sample(endings, { seed: 6, numRuns: 30_000 }).map((end) => SHOP + end.join(""));
    const plain = urls.filter(isPlainUrl);
    assert.ok(plain.length > 500);
    for (const url of plain) {
      const { href, origin, username } = new URL(url);
      assert.deepEqual([href, origin, username], [url, SHOP, ""]);
    }
  });

  test("gives the same Request whichever came before it", () => {
    const normalised = {
      [`${SHOP}/a/b.html?c=1#d`]: `${SHOP}/a/b.html?c=1#d`,
      [`${SHOP}/a/../b`]: `${SHOP}/b`,
      [`${SHOP}:80/a`]: `${SHOP}/a`,
      [`${SHOP}@blog.test/a`]: "http://blog.test/a",
      [SHOP]: `${SHOP}/`,
    };
    for (const [given, url] of Object.entries(normalised)) {
      for (const earlier of [SHOP, given]) {
        const requests = [new Request(earlier), new Request(given)];
        assert.equal(requests[1].url, url);
      }
    }
  });
});
