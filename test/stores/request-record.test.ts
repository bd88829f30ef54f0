import assert from "node:assert/strict";
import fc from "fast-check";
import { Crawler, CrawlSpider, HttpResponse, LinkExtractor, Request } from "#index";
import { Rule, Scheduler, Spider, virtualClock } from "#index";
import { VisitFilter } from "#queue/visit-filter";
import { iterateOutputs } from "#spiders";
import { fromPlain, toPlain } from "#stores/plain-data";
import { RequestRecords } from "#stores/request-record";
import { suite } from "../support/suite.ts";

const PAGE = "http://shop.test/a";

class Shop extends Spider {
  onArrow = () => [];
  parse() {}
  parseBook() {}
  onError() {}
}

class Ruled extends CrawlSpider {
  rules = [
    new Rule(new LinkExtractor({ allow: "book" }), {
      callback: (response) => ({ book: response.url }),
      errback: () => ({ failed: true }),
    }),
  ];
}

const throughJson = (value) => JSON.parse(JSON.stringify(value));

/** The request as a second process would get it. */
function carry(request, from, to, clock = virtualClock()) {
  const record = new RequestRecords(from, virtualClock()).toRecord(request);
  return new RequestRecords(to, clock).toRequest(throughJson(record));
}

suite("A stored request", (test) => {
  test("it comes back with every field", () => {
    const spider = new Shop();
    const first = new Request("http://shop.test/0", { method: "POST", body: "é" });
    const second = new Request("http://shop.test/1", { redirects: [first] });
    const request = new Request("http://ann:secret@shop.test/a#part", {
      method: "PUT",
      headers: [
        ["x-a", "1"],
        ["x-a", "2"],
      ],
      body: new Uint8Array([0, 255, 128]),
      callback: spider.parseBook,
      errback: spider.onError,
      cbKwargs: { when: new Date(5), tags: new Set(["a"]) },
      meta: { depth: 2, missing: undefined },
      cookies: { currency: "EUR" },
      allowStatus: [404],
      dontFilter: true,
      priority: -1.5,
      referer: "http://shop.test/",
      referrerPolicy: "",
      redirects: [first, second],
      retries: 1,
    });
    const copy = carry(request, spider, new Shop());
    assert.deepEqual(copy, request);
    assert.deepEqual(copy.headers.raw(), request.headers.raw());
    assert.deepEqual(carry(new Request(PAGE), spider, spider), new Request(PAGE));
  });

  test("a wait is kept in real time, whatever the next process's clock says", () => {
    const request = new Request(PAGE, { notBefore: 60_000 });
    const { notBefore } = carry(request, new Shop(), new Shop(), virtualClock(1_000_000));
    assert.ok(notBefore > 1_055_000 && notBefore <= 1_060_000, String(notBefore));
  });

  test("a function in a field is found in the new spider", () => {
    const [one, other] = [new Shop(), new Shop()];
    assert.equal(carry(new Request(PAGE, one.onArrow), one, other).callback, other.onArrow);
  });

  test("a rule's request reaches the new spider's rule, even an arrow", async () => {
    const [one, other] = [new Ruled(), new Ruled()];
    const page = new HttpResponse(new Request(PAGE), { body: Buffer.from("<a href=/book>") });
    const outputs = iterateOutputs(one.callbackFor(page.request).call(one, page, {}));
    const { value: request } = await outputs.next();
    const copy = carry(request, one, other);
    assert.equal(other.userCallbackFor(copy), other.rules[0].options.callback);
    assert.equal(copy.errback, other.rules[0].options.errback);
  });

  test("what cannot be stored is refused, with its place and the fix", () => {
    const spider = new Shop();
    const circle = {};
    circle.self = circle;
    const hidden = new (class {
      #parseBook() {}
      callback = this.#parseBook;
    })();
    const refusals = [
      [{ callback: hidden.callback }, /#parseBook is private.*Take the # off/],
      [{ callback: () => {} }, /callback of http:\/\/shop.test\/a.*callback: this.parseBook/],
      [{ errback: spider.onError.bind(spider) }, /errback of .*no arrow or bind/],
      [{ meta: { a: [{ b() {} }] } }, /meta\.a\[0\]\.b is a function/],
      [{ cbKwargs: { book: new Shop() } }, /cbKwargs\.book is an instance of Shop.*\.\.\.value/],
      [{ meta: { circle } }, /meta\.circle(\.self){4} holds itself/],
      [{ meta: { match: /a/.exec("a") } }, /meta\.match is a list with holes or named fields/],
      [{ meta: { [Symbol("s")]: 1 } }, /meta has Symbol\(s\) as a name/],
      [{ meta: { map: new (class Lru extends Map {})() } }, /instance of Lru/],
    ];
    for (const [options, message] of refusals) {
      assert.throws(() => carry(new Request(PAGE, options), spider, spider), message);
    }
  });

  test("a method that has gone is an error that names it", () => {
    const spider = new Shop();
    const request = new Request(PAGE, spider.parseBook);
    assert.throws(() => carry(request, spider, new Spider()), /needs parseBook, which Spider/);
  });

  test("any data comes back equal", () => {
    const values = fc.anything({
      withBigInt: true,
      withMap: true,
      withSet: true,
      withNullPrototype: true,
      key: fc.constantFrom("$", "value", "__proto__", "constructor", "a", "1"),
    });
    const comesBack = (value) => assert.deepEqual(fromPlain(throughJson(toPlain(value))), value);
    fc.assert(fc.property(values, comesBack), { seed: 1, numRuns: 500 });
    comesBack([-0, NaN, "\ud800", new Date(1), new URL(PAGE), Buffer.of(1), Uint8Array.of(2)]);
  });
});

suite("The seen set's keys", (test) => {
  const redirected = (callback) => {
    return new Request(PAGE, { callback, redirects: [new Request("http://shop.test/old")] });
  };

  test("a method has the same key in the next process, in whatever order it is met", () => {
    const seen = new Set<string>();
    const [one, other] = [new Shop(), new Shop()];
    assert.equal(new VisitFilter(one, seen).isDuplicate(redirected(one.onArrow)), false);
    const filter = new VisitFilter(other, seen);
    assert.equal(filter.isDuplicate(redirected(other.parseBook)), false);
    assert.equal(filter.isDuplicate(redirected(other.onArrow)), true);
  });

  test("any other function is equal only to itself", () => {
    const seen = new Set<string>();
    const request = redirected(() => {});
    const filter = new VisitFilter(new Shop(), seen);
    assert.equal(filter.isDuplicate(request), false);
    assert.equal(filter.isDuplicate(request), true);
    assert.equal(new VisitFilter(new Shop(), seen).isDuplicate(redirected(() => {})), false);
  });
});

suite("A store's settings", (test) => {
  test("a store goes with no other, and with no queue or seen set of the user's", () => {
    const redis = "redis://127.0.0.1:6379";
    const pairs = [
      [{ job: "a", redis }, /job and redis cannot be used together/],
      [{ job: "a", queue: new Scheduler() }, /job and queue/],
      [{ redis, seen: new Set() }, /redis and seen/],
      [{ job: "" }, /job must be a folder/],
      [{ redis: "localhost" }, /redis must be a URL such as/],
    ];
    for (const [settings, message] of pairs) {
      assert.throws(() => new Crawler(new Shop(), settings), message);
    }
  });
});
