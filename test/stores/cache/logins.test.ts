import assert from "node:assert/strict";
import { Request, sleep } from "crazy-scrapy";
import { newFolder } from "../../support/new-folder.ts";
import { suite } from "../../support/suite.ts";
import { links, run, SHOP, spiderOf, walker } from "./support.ts";

const textOf = ({ text }) => ({ text });

/**
 * A site whose every page says who is logged in. A session's id is "new" at a login, "kept" through
 * it, or "rotating" with every reply.
 */
function siteWithSessions(kind) {
  const users = new Map();
  return (path, request) => {
    const id = /sid=(\d+)/.exec(request.headers.get("cookie") ?? "")?.[1];
    const login = /user=(\w+)/.exec(`${path} ${request.body}`)?.[1];
    const user = login ?? users.get(id) ?? "nobody";
    const needsNewId = id === undefined || kind === "rotating" || (kind === "new" && login);
    const nextId = needsNewId ? String(users.size) : id;
    users.set(nextId, user);
    const headers = needsNewId ? { "set-cookie": `sid=${nextId}; Path=/` } : {};
    return { headers, body: login ? "Welcome" : user };
  };
}

/** Takes the steps one after the other, and gives the text of each page whose path has "account". */
function stepper(steps) {
  const requestFor = (index) => {
    const [path, options] = [steps[index]].flat();
    return new Request(SHOP + path, { ...options, dontFilter: true, cbKwargs: { index } });
  };
  return spiderOf({
    startRequests: () => [requestFor(0)],
    *parse(response, { index }) {
      if (response.url.includes("account")) yield { index, text: response.text };
      if (index + 1 < steps.length) yield requestFor(index + 1);
    },
  });
}

const USERS = ["nobody", "ann", "bob", "nobody", "ann", "bob"];
const KINDS = ["new", "kept", "rotating"];
const LOGINS = {
  GET: (user) => `/login?user=${user}`,
  POST: (user) => ["/login", { form: { user } }],
};

/** Each user crawls twice with one cache. Each must see their own pages, and fetch them only once. */
async function assertKeptApart(site, spiderFor, settingsFor = () => ({}), repeated = []) {
  for (const order of [USERS, USERS.toReversed()]) {
    const cache = newFolder();
    for (const [turn, user] of order.entries()) {
      const { items, sent } = await run(cache, site, spiderFor(user), settingsFor(user));
      const seen = items.filter(({ text }) => text !== "Welcome").map(({ text }) => text);
      assert.deepEqual([...new Set(seen)], [user], `Turn ${turn}`);
      const expected = user === "nobody" ? [] : repeated;
      if (turn >= USERS.length / 2) assert.deepEqual(sent, expected, `Turn ${turn}`);
    }
  }
}

function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

/** Forty pages that link to each other at random, and take their time at random. */
function tangle(seed, cookieFor) {
  const random = seeded(seed);
  const anyPage = () => `/${random(40)}`;
  const pages = Array.from({ length: 40 }, () => links([1, 2, 3, 4].map(anyPage)));
  let replies = 0;
  return (path) => {
    replies += 1;
    const cookie = cookieFor(replies, path);
    const headers = cookie === undefined ? {} : { "set-cookie": cookie };
    const latency = 1 + random(10) ** 3;
    if (random(10) === 0 && replies > 3) return { status: 503, headers, latency };
    return { body: pages[Number(path.slice(1))] ?? "", headers, latency };
  };
}

const NOISE = {
  "a new session": (count) => `sid=${count}`,
  "a new tracker": (count) => `seen_${count}=1`,
  "a cookie that expires": (count) => `brief=${count}; Max-Age=${count % 2}`,
  "a cookie now and then": (_count, path) => (path.endsWith("7") ? `at${path[1]}=1` : undefined),
};

suite("The cache and logins", (test) => {
  test(
    "it tells apart what a spider or a middleware brings",
    async () => {
      const site = (_path, { headers }) => {
        const basic = atob(/^Basic (.*)/.exec(headers.get("authorization") ?? "")?.[1] ?? "");
        return /ann|bob/.exec(basic + [...headers.values()].join())?.[0] ?? "nobody";
      };
      const requests = [
        (user) => new Request(SHOP, { headers: { cookie: `sid=${user}` } }),
        (user) => new Request(SHOP, { cookies: { sid: user } }),
        (user) => new Request(SHOP, { headers: { authorization: `Bearer ${user}` } }),
        (user) => new Request(SHOP, { headers: { "x-any-name": user } }),
        (user) => new Request(SHOP, { headers: { referer: `${SHOP}/${user}` } }),
        (user) => new Request(`http://${user}:secret@shop.test/`),
      ];
      for (const requestFor of requests) {
        const spiderFor = (user) =>
          spiderOf({ startRequests: () => [requestFor(user)], parse: textOf });
        await assertKeptApart(site, spiderFor);
      }
      for (const name of ["cookie", "x-api-key"]) {
        const signAs = (user) => (request, next) =>
          next(request.replace({ headers: { [name]: `id=${user}` } }));
        await assertKeptApart(
          site,
          () => walker(),
          (user) => ({ middlewares: [signAs(user)] }),
        );
      }
    },
    { deadline: 60_000 },
  );

  for (const kind of KINDS) {
    for (const [method, loginAs] of Object.entries(LOGINS)) {
      test(
        `it tells apart logins by ${method}, where the session's id is ${kind}`,
        async () => {
          const browse = ["/", "/1", "/2", "/3", "/4", "/5"];
          const spiderFor = (user) => {
            const login = user === "nobody" ? [] : [loginAs(user)];
            return stepper([...browse, ...login, "/account", "/account/orders"]);
          };
          // A POST is always sent, and so the hits that led up to it are repeated.
          const repeated = method === "POST" ? [...browse, "POST /login"] : [];
          await assertKeptApart(siteWithSessions(kind), spiderFor, undefined, repeated);
        },
        { deadline: 60_000 },
      );

      test(`it follows one crawl from login to login: ${method}, ${kind}`, async () => {
        const steps = ["/account", loginAs("ann"), "/account", loginAs("bob"), "/account"];
        const site = siteWithSessions(kind);
        const cache = newFolder();
        for (const _turn of [1, 2]) {
          const { items } = await run(cache, site, stepper(steps));
          assert.deepEqual(
            items.map(({ text }) => text),
            ["nobody", "ann", "bob"],
          );
        }
      });
    }
  }

  test(
    "it tells apart logins that only come first in a list, with one slot",
    async () => {
      for (const kind of ["new", "rotating"]) {
        const pathsOf = (user) => [...(user === "nobody" ? [] : [LOGINS.GET(user)]), "/a", "/b"];
        const oneSlot = () => ({ concurrency: 1 });
        await assertKeptApart(siteWithSessions(kind), (user) => walker(pathsOf(user)), oneSlot);
        const lister = (user) =>
          spiderOf({ startUrls: [SHOP], parse: (page) => page.followAll(pathsOf(user), textOf) });
        await assertKeptApart(siteWithSessions(kind), lister, oneSlot);
      }
    },
    { deadline: 60_000 },
  );

  test(
    "it sees a login by GET that comes late, and off the route of the private page",
    async () => {
      const fillers = Array.from({ length: 25 }, (_, index) => `/${index}`);
      for (const kind of KINDS) {
        const spiderFor = (user) =>
          spiderOf({
            startUrls: [SHOP],
            *parse(page) {
              yield* page.followAll(fillers, () => {});
              if (user !== "nobody") yield page.follow(LOGINS.GET(user), () => {});
              yield page.follow("/account", textOf);
            },
          });
        await assertKeptApart(siteWithSessions(kind), spiderFor, () => ({ concurrency: 1 }));
      }
    },
    { deadline: 60_000 },
  );

  test("it sees a login on another branch, which only a slow page let come first", async () => {
    const sessions = siteWithSessions("kept");
    const site = (path, request) => ({
      ...sessions(path, request),
      latency: path === "/slow" ? 500 : 10,
    });
    const spiderFor = (user) => {
      const logIn = (page) => (user === "nobody" ? [] : page.follow(LOGINS.GET(user), () => {}));
      const menu = (page) => page.follow("/b", (next) => next.follow("/c", logIn));
      const slow = (page) => page.follow("/account", textOf);
      const parse = (page) => [page.follow("/slow", slow), page.follow("/a", menu)];
      return spiderOf({ startUrls: [SHOP], parse });
    };
    for (const concurrency of [1, 16]) {
      const cache = newFolder();
      assert.deepEqual((await run(cache, site, spiderFor("ann"))).items, [{ text: "ann" }]);
      const stranger = await run(cache, site, spiderFor("nobody"), { concurrency });
      assert.deepEqual(stranger.items, [{ text: "nobody" }]);
    }
  });

  test("it tells apart the same requests in another order", async () => {
    const site = siteWithSessions("kept");
    const cache = newFolder();
    for (const users of ["ann bob", "bob ann", "ann bob"]) {
      const [first, last] = users.split(" ");
      const spider = walker(["/", LOGINS.GET(first), LOGINS.GET(last), "/account"]);
      const { items } = await run(cache, site, spider, { concurrency: 1 });
      assert.equal(items.find(({ path }) => path === "/account").text, last);
    }
  });

  test("with one slot, a miss does not pass a login that waits for its turn", async () => {
    const site = siteWithSessions("new");
    const cache = newFolder();
    await run(cache, site, walker([LOGINS.GET("ann"), "/other"]));
    const spider = walker([LOGINS.GET("ann"), "/account"]);
    const { items } = await run(cache, site, spider, { concurrency: 1 });
    assert.deepEqual(items[0], { path: "/account", text: "ann" });
  });

  test("a request waits for its turn, whatever a middleware makes of the error", async () => {
    const site = siteWithSessions("rotating");
    const rename = (request, next) => next(request).catch(() => assert.fail("Renamed"));
    const cache = newFolder();
    const crawl = () => run(cache, site, walker(["/a", "/b", "/c"]), { middlewares: [rename] });
    const first = await crawl();
    const second = await crawl();
    assert.deepEqual([second.sent, second.items], [[], first.items]);
  });

  test("start requests that wait for a page do not hang on a recording", async () => {
    const site = siteWithSessions("kept");
    const cache = newFolder();
    await run(cache, site, walker(["/a", "/b"]));
    let noteParsed;
    const parsed = new Promise((resolve) => (noteParsed = resolve));
    const spider = spiderOf({
      async *startRequests() {
        yield new Request(`${SHOP}/a`);
        await parsed;
      },
      parse: () => noteParsed(),
    });
    assert.deepEqual((await run(cache, site, spider, { timeout: 1000 })).sent, ["/a"]);
  });

  test("a run that pageLimit cut short is given the same pages again", async () => {
    for (const seed of [1, 2, 3]) {
      const site = tangle(seed, NOISE["a new session"]);
      const steady = (path) => ({ ...site(path), status: 200 });
      const cache = newFolder();
      const first = await run(cache, steady, walker(["/0", "/1"]), { pageLimit: 15 });
      for (const concurrency of [1, 5, 16]) {
        const again = await run(cache, steady, walker(["/0", "/1"]), {
          pageLimit: 15,
          concurrency,
        });
        assert.deepEqual([again.sent, again.items], [[], first.items]);
      }
    }
  });

  test("a cookie of the spider's stays its own when the site sets it too", async () => {
    const site = (_path, { headers }) => {
      const cookie = headers.get("cookie");
      return { body: cookie.slice(4), headers: { "set-cookie": cookie } };
    };
    const as = (user) => ({ headers: { cookie: `sid=${user}` } });
    await assertKeptApart(site, (user) =>
      stepper([
        ["/", as(user)],
        ["/account", as(user)],
      ]),
    );
  });

  test("a page that was under way beside a login is not kept", async () => {
    const site = siteWithSessions("kept");
    const slowLogin = (path, request) => ({
      ...site(path, request),
      latency: request.body ? 99 : 1,
    });
    const spiderFor = (logsIn) =>
      spiderOf({
        startUrls: [SHOP],
        *parse(page) {
          if (logsIn) yield page.follow("/login", { form: { user: "ann" }, callback() {} });
          yield page.follow("/account", textOf);
        },
      });
    const cache = newFolder();
    await run(cache, slowLogin, spiderFor(true));
    assert.ok((await run(cache, slowLogin, spiderFor(false))).sent.includes("/account"));
  });

  test("a form with a token is fetched afresh, so that it can be sent again", async () => {
    let token = 0;
    function site(path, { body }) {
      if (path === "/send") return String(body) === `token=${token}` ? "accepted" : { status: 403 };
      token += 1;
      return `<form method="post" action="/send"><input type="hidden" name="token" value="${token}">`;
    }
    const cache = newFolder();
    for (const _turn of [1, 2, 3]) {
      const spider = spiderOf({
        startUrls: [SHOP],
        parse: (page) => page.submit("form", {}, textOf),
      });
      assert.deepEqual((await run(cache, site, spider)).items, [{ text: "accepted" }]);
    }
  });

  for (const [noise, cookieFor] of Object.entries(NOISE)) {
    test(
      `a site that sets ${noise} gives all hits, whatever the order of the replies`,
      async () => {
        for (let seed = 1; seed <= Number(process.env.SEEDS ?? 2); seed += 1) {
          const site = tangle(seed, cookieFor);
          const cache = newFolder();
          async function crawl(concurrency) {
            const spider = walker(["/0", "/1"]);
            const random = seeded(seed + concurrency);
            // It keeps each page's links waiting, so they do not come in the order of the replies.
            async function slowly(item) {
              await sleep(spider.crawler.settings.reactor, random(50));
              return item;
            }
            const pipelines = seed % 2 === 0 ? [slowly] : [];
            return run(cache, site, spider, {
              concurrency,
              pipelines,
              obeyRobots: true,
              retryTimes: 9,
            });
          }
          const first = await crawl(5);
          for (const concurrency of [1, 5, 16]) {
            const again = await crawl(concurrency);
            assert.deepEqual(again.sent, [], `Seed ${seed}, with ${concurrency} slots`);
            assert.deepEqual(again.items, first.items);
          }
        }
      },
      { deadline: 120_000 },
    );
  }

  test("with a new session in every reply, a page that had failed is sent until it works", async () => {
    const paths = Array.from({ length: 20 }, (_, index) => `/${index}`);
    let replies = 0;
    const siteWith = (status) => (path) => {
      replies += 1;
      const headers = { "set-cookie": `sid=${replies}` };
      return {
        headers,
        status: path === "/9" ? status : 200,
        body: path === "/" ? links(paths) : "",
      };
    };
    const cache = newFolder();
    await run(cache, siteWith(503), walker());
    // While it fails as it did, the run follows its recording.
    const failing = await run(cache, siteWith(503), walker());
    assert.equal(failing.stats.cacheHits, 20);
    const { sent } = await run(cache, siteWith(200), walker());
    assert.deepEqual([sent.length, new Set(sent)], [21, new Set(["/", ...paths])]);
    assert.deepEqual((await run(cache, siteWith(200), walker())).sent, []);
  });
});
