import assert from "node:assert/strict";
import { Request } from "#http";
import { iterateOutputs } from "#spiders/outputs";
import { Spider } from "#spiders/spider";
import { assertScrapesEveryBook } from "./support/bookshop.ts";
import { waitFor } from "./support/deadline.ts";
import { collect } from "./support/pages.ts";
import { because, rules } from "./support/rules.ts";

const emma = { title: "Emma" };
const kim = { title: "Kim" };
const HOME = "https://shop.test/";
const SHELF = "https://shop.test/fiction";
const parseShelf = () => kim;

class Shop extends Spider {
  parse() {
    return emma;
  }
}

class Forgetful extends Spider {}

const startingAt = (startUrls, spider = new Shop()) => Object.assign(spider, { startUrls });
const startUrlsOf = (spider) => spider.startRequests().map((request) => request.url);

function thrownBy(action) {
  try {
    action();
  } catch (thrown) {
    return thrown;
  }
}

function* generate(...values) {
  yield* values;
}

async function* generateLater(...values) {
  yield* values;
}

/** Whether it is a generator, plain or async, that none of these rules made. */
function isLearnersGenerator(value) {
  const isGenerator = Object.prototype.toString.call(value).endsWith("Generator]");
  return isGenerator && !(value instanceof generate || value instanceof generateLater);
}

async function assertOutputs(result, expected, about) {
  const outputs = await waitFor("the stream of outputs to end", collect(iterateOutputs(result)));
  const noStar = "`yield` hands over your generator itself. `yield*` hands over what it gives.";
  because(
    () => outputs.some(isLearnersGenerator) && noStar,
    () => assert.deepEqual(outputs, expected, `The outputs of ${about}:`),
  );
}

/** Asks for one output of a long generator, which `wrap` may put inside something else. */
async function assertReadsOne(wrap, about) {
  let made = 0;
  function* many() {
    while (made < 1000) {
      made += 1;
      yield { number: made };
    }
  }
  await waitFor("the first output", iterateOutputs(wrap(many())).next());
  assert.equal(made, 1, `How many outputs ${about} had made, when one had been asked for:`);
}

rules("Spider", (stage, rule) => {
  stage("Where to start");

  rule(
    "`startRequests` gives an array with a Request for each of `startUrls`, in order.",
    {
      cause: "A URL is skipped, or is given as it is and not as a Request.",
      hint: "`new Request(url)` makes one. Read `this.startUrls` in the method: a subclass sets it only after this class's fields have been made.",
    },
    () => {
      const requests = startingAt([HOME, SHELF]).startRequests();
      because("These URLs are all known already, and a generator is for those that are not.", () =>
        assert.ok(Array.isArray(requests), "What `startRequests` gave is no array."),
      );
      const areRequests = requests.every((request) => request instanceof Request);
      assert.ok(areRequests, "A member of the array is no Request.");
      assert.deepEqual(startUrlsOf(startingAt([HOME, SHELF])), [HOME, SHELF], "Their URLs:");
      assert.deepEqual(startUrlsOf(new Shop()), [], "With no `startUrls`:");
    },
  );

  rule(
    "`startUrls` may also be one string.",
    {
      cause:
        "The string is treated as an array. It has no `map`, and a loop reads it letter by letter.",
      hint: "If `typeof` says that it is a string, put it in an array first.",
    },
    () => assert.deepEqual(startUrlsOf(startingAt(HOME)), [HOME], "The URLs of the requests:"),
  );

  rule(
    "Each start request has the option `dontFilter: true`.",
    {
      cause: "The Request is made without its second argument, the options.",
      hint: "Options follow the URL: `new Request(url, { … })`.",
    },
    () => {
      const requests = startingAt([HOME, SHELF]).startRequests();
      const options = requests.map((request) => request.dontFilter);
      assert.deepEqual(options, [true, true], "`dontFilter`, in two start requests:");
    },
  );

  stage("Which callback");

  rule(
    "`userCallbackFor` gives the request's own `callback`, or else the spider's `parse`, or else `undefined`. It gives the function itself, neither called nor bound.",
    {
      cause:
        "It does not fall back to `parse`, or it gives a new function and not the method itself.",
      hint: "`request.callback` and `this.parse` are each a function or undefined.",
    },
    () => {
      const shop = new Shop();
      const shelf = new Request(SHELF, { callback: parseShelf });
      assert.equal(shop.userCallbackFor(new Request(HOME)), shop.parse, "With no `callback`:");
      because("Ask the request first. `parse` is only for one that names no callback.", () =>
        assert.equal(shop.userCallbackFor(shelf), parseShelf, "With a `callback` and a `parse`:"),
      );
      because("Only `callbackFor` treats a missing function as a mistake.", () =>
        assert.equal(
          new Forgetful().userCallbackFor(new Request(HOME)),
          undefined,
          "With neither:",
        ),
      );
    },
  );

  rule(
    "`callbackFor` gives that same function.",
    {
      cause: "It makes another choice, or wraps the function, as `bind` and an arrow function do.",
      hint: "Whoever calls the function sets its `this`, so give it as it is.",
    },
    () => {
      const shop = new Shop();
      const shelf = new Request(SHELF, { callback: parseShelf });
      assert.equal(shop.callbackFor(new Request(HOME)), shop.parse, "With no `callback`:");
      assert.equal(shop.callbackFor(shelf), parseShelf, "With a `callback` and a `parse`:");
      assert.equal(new Forgetful().callbackFor(shelf), parseShelf, "With only a `callback`:");
    },
  );

  rule(
    "If there is no such function, `callbackFor` throws a TypeError whose message holds the request's URL and the spider's `name`.",
    {
      cause: "The message does not tell the spider's author where to look.",
      hint: "Put `request.url` and `this.name` in the message, and say what would mend it.",
    },
    () => {
      const thrown = thrownBy(() => new Forgetful().callbackFor(new Request(SHELF)));
      because("Without that error, a page that nobody reads is lost in silence.", () =>
        assert.equal(thrown?.name, "TypeError", "What was thrown:"),
      );
      for (const word of [SHELF, "Forgetful"]) {
        assert.ok(thrown.message.includes(word), `"${thrown.message}" does not hold "${word}".`);
      }
    },
  );

  rule(
    "`startRequests` asks `callbackFor` about each of its requests, so that a missing `parse` throws before any download. A subclass that overrides `callbackFor` needs no `parse`.",
    {
      cause: "`startRequests` does not ask `callbackFor`.",
      hint: "Call `this.callbackFor` only for its throw, and leave the result unused.",
    },
    () => {
      const thrown = thrownBy(() => startingAt(HOME, new Forgetful()).startRequests());
      assert.equal(thrown?.name, "TypeError", "What a spider with no `parse` threw:");
      class Chooser extends Spider {
        callbackFor() {
          return parseShelf;
        }
      }
      because("`startRequests` looks for `parse` itself, where it should ask `callbackFor`.", () =>
        assert.deepEqual(startUrlsOf(startingAt(HOME, new Chooser())), [HOME], "Its start URLs:"),
      );
    },
  );

  stage("Five forms");

  rule(
    "A single item or Request is a stream of one output.",
    {
      cause: "A result that is no list is not yielded.",
      hint: "For this rule alone, one `yield` of the result is enough.",
    },
    async () => {
      await assertOutputs(emma, [emma], "one item");
      const request = new Request("https://shop.test/");
      await assertOutputs(request, [request], "one Request");
    },
  );

  rule(
    "An array, a Set or a generator gives its members, in order. We call these three *lists*.",
    {
      cause: "A list is yielded whole, where each of its members should be.",
      hint: "Write a function that says whether a value is a list: an array, a Set or a generator. A generator has both `Symbol.iterator` and a `next` method.",
    },
    async () => {
      await assertOutputs([emma, kim], [emma, kim], "an array");
      await because("A Set is not recognised as a list.", () =>
        assertOutputs(new Set([emma, kim]), [emma, kim], "a Set"),
      );
      await because("A generator is not recognised as a list.", () =>
        assertOutputs(generate(emma, kim), [emma, kim], "a generator"),
      );
    },
  );

  rule(
    "An async generator gives what it yields, in order.",
    {
      cause: "It is not recognised by its `Symbol.asyncIterator`, or not read with `for await`.",
      hint: "An async generator has `Symbol.asyncIterator` and no `Symbol.iterator`. `for await` reads it, and reads lists too.",
    },
    () => assertOutputs(generateLater(emma, kim), [emma, kim], "an async generator"),
  );

  rule(
    "A promise is awaited, and its value is then read like any other result.",
    {
      cause: "The result's form is looked at before it is awaited. A promise of a list is no list.",
      hint: "Await the result first, whatever it is. `await` gives back anything that is no promise.",
    },
    async () => {
      await assertOutputs(Promise.resolve(emma), [emma], "a promise of an item");
      await assertOutputs(Promise.resolve([emma, kim]), [emma, kim], "a promise of an array");
      const later = Promise.resolve(generateLater(emma, kim));
      await assertOutputs(later, [emma, kim], "a promise of an async generator");
    },
  );

  stage("Untidy answers");

  rule(
    "`null` and `undefined` are left out, whether as the result or as members.",
    {
      cause:
        "They are yielded, or else one of your helpers throws on them. `in` needs an object, and `Object(value)` always gives one.",
      hint: "Check for both just before you yield. Your functions that tell the forms apart will get them too, and must not throw.",
    },
    async () => {
      await assertOutputs(undefined, [], "undefined");
      await assertOutputs(null, [], "null");
      await assertOutputs(
        [null, emma, undefined, kim],
        [emma, kim],
        "[null, emma, undefined, kim]",
      );
    },
  );

  rule(
    "A list among the members is spread in its place, and its own `null` and `undefined` are left out. One level is enough.",
    {
      cause: "A member is yielded as it is, without asking whether it is a list.",
      hint: "Ask of each member what you asked of the result. That takes a second loop, or a function that calls itself.",
    },
    async () => {
      await assertOutputs([[emma, kim], emma], [emma, kim, emma], "[[emma, kim], emma]");
      const nested = generateLater(emma, generate(kim, emma));
      await assertOutputs(nested, [emma, kim, emma], "an async generator that yields a generator");
      await because("The inner list's members are not checked for null and undefined.", () =>
        assertOutputs([[undefined, kim, null]], [kim], "[[undefined, kim, null]]"),
      );
    },
  );

  rule(
    "Every other value is passed on whole, even a string, a Buffer, a Map, 0, `false` or an item with a `next` field.",
    {
      cause:
        "A value was taken apart because it can be looped over, or one of your helpers throws on a value that is no object.",
      hint: "Having `Symbol.iterator` does not make a list, since a string has it too. And compare with null and undefined themselves: `if (output)` drops more.",
    },
    async () => {
      await assertOutputs(Buffer.from("ab"), [Buffer.from("ab")], "a Buffer");
      const map = new Map([["title", "Emma"]]);
      await assertOutputs(map, [map], "a Map");
      // This comes after those two, because a function that calls itself on a string never ends.
      await assertOutputs("/emma", ["/emma"], "a string");
      const item = { title: "Emma", next: "/page/2" };
      await because(
        "An item with a `next` field is taken for a list. A generator has both keys.",
        () => assertOutputs(item, [item], "an item with a `next` field"),
      );
      await because("Every falsy value is dropped, where only null and undefined should be.", () =>
        assertOutputs([0, "", false], [0, "", false], '[0, "", false]'),
      );
    },
  );

  stage("One at a time");

  rule(
    "A generator is read only as far as its outputs are asked for, so it may be endless.",
    {
      cause: "The outputs are collected in an array before the first is yielded.",
      hint: "Yield inside the loop that reads the generator. `[...generator]` and `Array.from` read it to its end.",
    },
    async () => {
      await assertReadsOne((generator) => generator, "a generator");
      await assertReadsOne(async function* (generator) {
        yield* generator;
      }, "an async generator");
    },
  );

  rule(
    "If a generator throws, the outputs before the throw still arrive, and then the stream throws the same error.",
    {
      cause:
        "The error is caught and lost, or it is thrown before the earlier outputs are yielded.",
      hint: "This needs no `try`. A throw in the generator comes out of your loop, and so out of your stream.",
    },
    async () => {
      const error = new Error("Thrown on purpose");
      function* broken() {
        yield emma;
        throw error;
      }
      const outputs = iterateOutputs(broken());
      assert.deepEqual((await outputs.next()).value, emma, "The output before the throw:");
      const second = await outputs.next().catch((thrown) => thrown);
      assert.ok(second === error, "The stream should then throw the generator's own error.");
    },
  );

  rule(
    "The finished crawler, with your Spider and your `iterateOutputs`, scrapes every book of the practice site.",
    {
      cause: "Some outputs are lost, or are changed on their way through.",
      hint: "Yield each output itself, and not a copy. A copy of a Request is no longer a Request.",
    },
    () => assertScrapesEveryBook(),
  );

  rule(
    "A generator that another one yields is also read one output at a time.",
    {
      harder: true,
      cause: "An inner list is turned into an array before it is read.",
      hint: "Loop over the inner list itself, and yield inside that loop.",
    },
    () => assertReadsOne((inner) => generate(inner), "the inner generator"),
  );

  rule(
    "A promise among the members is awaited too, so a callback may return `links.map(async …)`.",
    {
      harder: true,
      cause: "A member's form is looked at before it is awaited.",
      hint: "`for await` awaits each member of an array before it hands it to you. A plain `for` does not.",
    },
    () => {
      const promises = [emma, undefined, [kim]].map((value) => Promise.resolve(value));
      return assertOutputs(promises, [emma, kim], "promises of emma, of undefined and of [kim]");
    },
  );

  rule(
    "If the reader leaves its loop early, the callback's generator is ended, so its `finally` block runs.",
    {
      harder: true,
      cause: "The generator is driven by calls of `next()`, and nothing calls its `return()`.",
      hint: "A `for…of` or `for await` loop calls `return()` for you, whenever it is left early.",
    },
    async () => {
      let hasEnded = false;
      function* careful() {
        try {
          yield emma;
          yield kim;
        } finally {
          hasEnded = true;
        }
      }
      for await (const _output of iterateOutputs(careful())) break;
      assert.ok(hasEnded, "The generator's `finally` block has not run.");
    },
  );
});
