import assert from "node:assert/strict";
import { HttpResponse, Request } from "#http";
import { cache, isWorthKeeping, keyOf, onlyReads } from "#stores/cache/cache";
import { virtualSite } from "../lessons/support/practice.ts";
import { assertScrapesEveryBook } from "./support/bookshop.ts";
import { newFolder } from "./support/new-folder.ts";
import { settle } from "./support/observe.ts";
import { because, rules } from "./support/rules.ts";

const PAGE = "https://shop.test/book";
const KEPT = { status: 404, headers: [["x-from", "store"]], body: Buffer.from("Kept") };

const get = (options = {}) => new Request(PAGE, options);
const keyWith = (headers) => keyOf(get({ headers }), "");
const replyOf = (status, headers = {}) => new HttpResponse(get(), { status, headers });

/** The middleware over a Map, with a `next` that answers `reply`. `seen` lists what they were asked. */
function setUp({ store = {}, reply = {}, maxBodySize = 1000 } = {}) {
  const kept = new Map();
  const seen = { reads: 0, sent: [], hits: [], errors: [] };
  const middleware = cache({
    store: {
      async get(key) {
        seen.reads += 1;
        return kept.get(key);
      },
      async put(key, value) {
        await settle();
        kept.set(key, value);
      },
      ...store,
    },
    loginOf: () => "ann",
    maxBodySize,
    onHit: (request) => seen.hits.push(request),
    onWriteError: (error) => seen.errors.push(error),
  });
  async function next(request) {
    seen.sent.push(request);
    if (reply instanceof Error) throw reply;
    if (reply instanceof Request) return reply;
    return new HttpResponse(request, { body: Buffer.from("Fresh"), ...reply });
  }
  return { kept, seen, ask: (request = get()) => middleware(request, next) };
}

rules("The cache", (stage, rule) => {
  stage("What may be kept");
  rule(
    "`onlyReads` is true for GET and HEAD, and false for every other method.",
    {
      cause: "List the two methods that only read, and not those that change something.",
      hint: "`request.method` is always in upper case.",
    },
    () => {
      const methods = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "PURGE"];
      const reading = methods.filter((method) => onlyReads(get({ method })));
      assert.deepEqual(reading, ["GET", "HEAD"], "The methods for which it is true:");
    },
  );
  rule(
    "`isWorthKeeping` is false for 408, 425, 429 and every status from 500 up. It is true for the rest.",
    {
      cause: "A temporary failure would be given back for ever.",
      hint: "Test `response.status` against 500, and against a list of the three.",
    },
    () => {
      const isKept = (status) => isWorthKeeping(replyOf(status));
      because(
        "A redirect or a 404 is an answer too. Unless it is kept, every run asks again.",
        () => {
          const refused = [200, 204, 301, 302, 403, 404, 410].filter((status) => !isKept(status));
          assert.deepEqual(refused, [], "Lasting statuses for which it is false:");
        },
      );
      const temporary = [408, 425, 429, 500, 503, 521].filter(isKept);
      assert.deepEqual(temporary, [], "Temporary statuses for which it is true:");
    },
  );

  stage("The key");
  rule(
    "`keyOf` gives equal requests one key. The key differs when the method, the URL or `login` does, but a fragment makes no difference.",
    {
      cause: "The method, the whole URL and `login` must all be in the key.",
      hint: "Put them in a list, and turn that into text with `JSON.stringify`.",
    },
    () => {
      const key = keyOf(get(), "");
      because("The key must be a string that depends only on the two arguments.", () =>
        assert.ok(
          typeof key === "string" && key === keyOf(get(), ""),
          "Equal requests got two keys.",
        ),
      );
      assert.ok(key !== keyOf(get({ method: "HEAD" }), ""), "GET and HEAD got one key.");
      assert.ok(key !== keyOf(new Request(`${PAGE}?page=2`), ""), "Two URLs got one key.");
      assert.ok(key !== keyOf(get(), "ann"), "Two logins got one key.");
      because("A fragment is never sent. Use `withoutFragment`.", () =>
        assert.ok(key === keyOf(new Request(`${PAGE}#top`), ""), "`#top` changed the key."),
      );
    },
  );
  rule(
    "Every header counts, by its name and its value, except Cookie and Referer.",
    {
      cause: "A password can be in a header of any name, so take all but those two.",
      hint: "Filter `[...request.headers]`. The names are in lower case.",
    },
    () => {
      because(
        "The headers are not in the key. A Headers object is `{}` in JSON, so spread it: `[...request.headers]`.",
        () =>
          assert.ok(
            keyWith({ authorization: "one" }) !== keyWith({}),
            "An Authorization header did not change the key.",
          ),
      );
      for (const name of ["authorization", "x-shop-token", "accept-language"]) {
        const isApart = keyWith({ [name]: "one" }) !== keyWith({ [name]: "two" });
        assert.ok(isApart, `Two values of ${name} got one key.`);
      }
      assert.ok(keyWith({ a: "1" }) !== keyWith({ b: "1" }), "Two names got one key.");
      because(
        "Leave out `cookie` and `referer`, which depend on the order of the replies. The names are in lower case.",
        () => {
          for (const name of ["Cookie", "Referer"]) {
            assert.ok(keyWith({ [name]: "a=1" }) === keyWith({}), `${name} changed the key.`);
          }
        },
      );
    },
  );
  rule(
    "The end of one piece cannot pass for the start of the next. So `/book1` with the login `2` gets another key than `/book` with `12`.",
    {
      cause:
        "The pieces run together, as they do with `+`, or when a list is turned into a string.",
      hint: "`JSON.stringify` of one list puts quotes around each piece, the headers' too.",
    },
    () => {
      const pairs = [
        [{ url: `${PAGE}1`, login: "2" }, { login: "12" }],
        [{ url: `${PAGE}a`, headers: { b: "1" } }, { headers: { ab: "1" } }],
        [{ headers: { a: "12" } }, { headers: { a: "1" }, login: "2" }],
        [{ headers: { a: "bc" } }, { headers: { ab: "c" } }],
        [{ headers: { a: "1,b,2" } }, { headers: { a: "1", b: "2" } }],
      ];
      for (const pair of pairs) {
        const [one, other] = pair.map(({ url = PAGE, headers = {}, login = "" }) => {
          const key = keyOf(new Request(url, { headers }), login);
          return {
            key,
            words: `${url} with the headers ${JSON.stringify(headers)} and the login "${login}"`,
          };
        });
        assert.ok(one.key !== other.key, `One key for ${one.words}, and for ${other.words}.`);
      }
    },
  );
  rule(
    "The key shows nothing of the URL, the headers or `login`, since it is written to disk.",
    {
      cause: "The key is the text itself. Give its hash.",
      hint: 'Use `hash("sha256", text)`.',
    },
    () => {
      const key = keyOf(get({ headers: { "x-api-key": "secret" } }), "secret");
      assert.ok(!/secret|shop\.test/.test(key), `The key is ${key}`);
    },
  );

  stage("The middleware");
  rule(
    "On a miss it calls `next`, puts the status, headers and body in the store, waits for that, and gives the response. The key is `keyOf` of the request and its `loginOf`.",
    {
      cause: "Await the write. The crawl may end as soon as the last response is given.",
      hint: "Await `next(request)`, then `parts.store.put(key, reply)`, and return the response.",
    },
    async () => {
      const { ask, kept, seen } = setUp({ reply: { status: 301, headers: { location: "/new" } } });
      const response = await ask();
      because("Call `next` once, and return what it gave.", () => {
        assert.equal(seen.sent.length, 1, "The number of calls of `next`:");
        assert.equal(response?.text, "Fresh", "The text of the result:");
      });
      assert.equal(kept.size, 1, "The number of entries, when the response is given:");
      because("Pass `parts.loginOf(request)` to `keyOf`.", () =>
        assert.ok(kept.has(keyOf(get(), "ann")), "The entry is under another key."),
      );
      because("Keep a KeptReply: a plain object whose headers are a list of pairs.", () => {
        const [{ status, headers, body }] = kept.values();
        const expected = [301, [["location", "/new"]], Buffer.from("Fresh")];
        assert.deepEqual([status, headers, body], expected, "The status, headers and body:");
      });
    },
  );
  rule(
    "A header that came twice is kept as two pairs.",
    {
      cause: "A loop over `response.headers` joins a name's values with commas. `raw()` does not.",
      hint: "Loop over `Object.entries(response.headers.raw())`, and then over each list of values.",
    },
    async () => {
      const headers = [
        ["set-cookie", "a=1"],
        ["set-cookie", "b=2"],
      ];
      const { ask, kept } = setUp({ reply: { headers } });
      await ask();
      assert.deepEqual([...kept.values()][0].headers, headers, "The headers that were kept:");
    },
  );
  rule(
    "On a hit it does not call `next`. It calls `onHit(request)`, and gives an HttpResponse of the kept reply for this request. A miss is no hit.",
    {
      cause: "Await `store.get(key)` first. If it gives a reply, return a new HttpResponse of it.",
      hint: "`new HttpResponse(request, reply)` takes the kept reply as it is.",
    },
    async () => {
      const { ask, kept, seen } = setUp();
      await ask(new Request(`${PAGE}/other`));
      kept.set(keyOf(get(), "ann"), KEPT);
      const request = get();
      const response = await ask(request);
      assert.equal(seen.sent.length, 1, "The calls of `next`, after a miss and a hit:");
      assert.ok(response instanceof HttpResponse, "The result is no HttpResponse.");
      assert.ok(response.request === request, "`response.request` is another request.");
      const got = [response.status, response.headers.get("x-from"), response.text];
      assert.deepEqual(got, [404, "store", "Kept"], "The status, a header and the text:");
      because("Call `onHit` once for each hit, with the request.", () =>
        assert.ok(
          seen.hits.length === 1 && seen.hits[0] === request,
          "The hit was not reported so.",
        ),
      );
    },
  );
  rule(
    "A request that does not only read goes to `next`, and never touches the store.",
    {
      cause: "Ask `onlyReads` first, before the store is read or written.",
      hint: "Return `next(request)` at once for such a request.",
    },
    async () => {
      const { ask, kept, seen } = setUp();
      const response = await ask(get({ method: "POST" }));
      assert.equal(response?.text, "Fresh", "The text of the result:");
      assert.deepEqual([seen.reads, kept.size], [0, 0], "The reads and the writes, for a POST:");
    },
  );
  rule(
    "Nothing is kept if `next` gives a response that is not worth keeping, gives a Request, or rejects. Each is passed on as it is.",
    {
      cause: "Keep only a result that is an HttpResponse, and for which `isWorthKeeping` is true.",
      hint: "Test `result instanceof HttpResponse` first. Put no `try` around `next`.",
    },
    async () => {
      for (const reply of [{ status: 503 }, get(), new Error("The connection was reset")]) {
        const { ask, kept, seen } = setUp({ reply });
        const outcome = await ask().catch((error) => error);
        await settle();
        assert.equal(kept.size, 0, "The number of entries:");
        because("Pass on whatever `next` gives or throws, and call it only once.", () => {
          const isSame = outcome === reply || outcome?.status === 503;
          assert.ok(isSame, "The outcome is not that of `next`.");
          assert.equal(seen.sent.length, 1, "The number of calls of `next`:");
        });
      }
    },
  );

  stage("A disk that fails");
  rule(
    "If `store.get` rejects, that is a miss.",
    {
      cause: "The site still has the page. Catch the rejection, and go on as if nothing were kept.",
      hint: "Put the `await` of `store.get`, and nothing else, in a `try`.",
    },
    async () => {
      const { ask, kept } = setUp({ store: { get: () => Promise.reject(new Error("Damaged")) } });
      assert.equal((await ask())?.text, "Fresh", "The text of the result:");
      assert.equal(kept.size, 1, "The number of entries:");
    },
  );
  rule(
    "If `store.put` rejects, `onWriteError` gets the error, and the response is still given.",
    {
      cause:
        "The page has been downloaded, and must not be lost. Catch the rejection, and report it.",
      hint: "In the `catch`, call `parts.onWriteError(toError(thrown))`.",
    },
    async () => {
      const error = new Error("The disk is full");
      const { ask, seen } = setUp({ store: { put: () => Promise.reject(error) } });
      assert.equal((await ask())?.text, "Fresh", "The text of the result:");
      assert.deepEqual(seen.errors, [error], "What `onWriteError` got:");
    },
  );
  rule(
    "With your cache, the finished crawler scrapes every book of the practice site twice, and sends nothing the second time.",
    {
      cause: "The key must be the same in both runs, and a kept reply needs all its headers.",
      hint: "Run `npm run mine 22`, and compare part 3 with the lesson.",
      deadline: 30_000,
    },
    async () => {
      const folder = newFolder();
      await assertScrapesEveryBook({ cache: folder });
      const site = virtualSite();
      const sent = [];
      function download(request) {
        sent.push(request.url);
        return site.download(request);
      }
      await assertScrapesEveryBook({ ...site, download, cache: folder });
      assert.deepEqual(sent, [], "What the second run sent:");
    },
  );

  stage("Rarer cases");
  rule(
    "`onlyReads` is also false if any request in `request.redirects` is not a GET or a HEAD. Those led to this one, and the page after a POST reports what has just been done.",
    {
      harder: true,
      cause: "Only this request's own method is looked at.",
      hint: "Every member of `request.redirects` must be a GET or HEAD too.",
    },
    () => {
      assert.equal(onlyReads(get({ redirects: [get()] })), true, "After a GET:");
      const redirects = [get({ method: "POST" }), get()];
      assert.equal(onlyReads(get({ redirects })), false, "After a POST and a GET:");
    },
  );
  rule(
    "A status from 400 up is not worth keeping if the reply has a Retry-After header.",
    {
      harder: true,
      cause: "A 403 with a Retry-After is temporary, but a 200 with one is still a page.",
      hint: 'Use `response.headers.has("retry-after")`.',
    },
    () => {
      const headers = { "retry-after": "60" };
      assert.equal(isWorthKeeping(replyOf(403, headers)), false, "For a 403 that has one:");
      assert.equal(isWorthKeeping(replyOf(200, headers)), true, "For a 200 that has one:");
    },
  );
  rule(
    "A kept body of more than `maxBodySize` bytes is a miss, since the limit may have been lowered.",
    {
      harder: true,
      cause:
        "The length of the kept body is not compared with the limit, or an equal one is refused.",
      hint: "Compare `reply.body.length` with `parts.maxBodySize`.",
    },
    async () => {
      for (const [maxBodySize, text] of [
        [4, "Kept"],
        [3, "Fresh"],
      ]) {
        const { ask } = setUp({ maxBodySize, store: { get: async () => KEPT } });
        assert.equal((await ask()).text, text, `For 4 bytes, with a limit of ${maxBodySize}:`);
      }
    },
  );
});
