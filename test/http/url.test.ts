import assert from "node:assert/strict";
import { hostnameOf, Request } from "#http";
import { suite } from "../support/suite.ts";

const URLS = [
  "http://shop.test",
  "HTTPS://Shop.Test:8443?to=http://other.test/",
  "http://user:p@ss@shop.test/a@b:c",
  "http://shop.test.#[a]",
  "http://新闻.test\\other.test/",
  "http://0x7f.1:80/",
  "http://[0:0::1]:8080/[a]",
];

suite("hostnameOf", (test) => {
  test("it agrees with URL, however a Request's URL was spelt", () => {
    for (const url of URLS) assert.equal(hostnameOf(new Request(url).url), new URL(url).hostname);
  });

  test("what is not http(s) has no name", () => {
    assert.equal(hostnameOf("mailto:emma@shop.test"), "");
  });
});
