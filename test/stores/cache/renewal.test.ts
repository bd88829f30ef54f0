import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { text as readText } from "node:stream/consumers";
import { Crawler, Request } from "crazy-scrapy";
import { SITE, virtualSite } from "../../../lessons/support/practice.ts";
import { newFolder } from "../../support/new-folder.ts";
import { withServer } from "../../support/server.ts";
import { suite } from "../../support/suite.ts";
import { links, run, SHOP, spiderOf, walker } from "./support.ts";

const sidIn = (cookie) => /sid=([\w-]+)/.exec(cookie ?? "")?.[1];

/** A server whose pages say who is logged in. It notes each session id that is not of this run. */
function createServer(kind) {
  const users = new Map();
  const server = { asked: [], oldIds: [], ofThisRun: new Set(), handle };
  async function handle(request, response) {
    const { url, headers } = request;
    const id = sidIn(headers.cookie);
    server.asked.push(url);
    if (id !== undefined && !server.ofThisRun.has(id)) server.oldIds.push(id);

    const basic = atob(headers.authorization?.slice("Basic ".length) ?? "");
    const offered = [url, await readText(request), basic, headers["x-key"], headers.cookie].join();
    const login = url.startsWith("/login") ? /alice|bob/.exec(offered)?.[0] : undefined;
    const user = url === "/logout" ? "nobody" : (login ?? users.get(id) ?? "nobody");
    const needsNewId = id === undefined || kind === "rotating" || (kind === "new" && login);
    const nextId = needsNewId ? randomUUID() : id;
    users.set(nextId, user);
    server.ofThisRun.add(nextId);
    if (needsNewId) response.setHeader("set-cookie", `sid=${nextId}; Path=/`);
    response.end(user);
  }
  return server;
}

const LOGINS = {
  POST: (user) => ["/login", { form: { user } }],
  GET: (user) => [`/login?user=${user}`],
  "Basic auth": (user) => ["/login", { headers: { authorization: `Basic ${btoa(`${user}:x`)}` } }],
  "a header": (user) => ["/login", { headers: { "x-key": user } }],
  cookies: (user) => ["/login", { cookies: { key: user } }],
};

/** Takes the steps one after the other, and gives the texts of the pages under /account. */
async function crawlSteps(origin, steps, settings) {
  const texts = [];
  function requestFor(index) {
    const [path, options] = [steps[index]].flat();
    return new Request(origin + path, { ...options, dontFilter: true, cbKwargs: { index } });
  }
  const spider = spiderOf({
    startRequests: () => [requestFor(0)],
    parse(response, { index }) {
      if (response.url.includes("/account")) texts.push(response.text);
      return index + 1 < steps.length ? requestFor(index + 1) : undefined;
    },
  });
  await new Crawler(spider, { obeyRobots: false, logLevel: "silent", ...settings }).crawl();
  return texts;
}

/** `use` gets a function that makes one run, and checks that no earlier run's session was used. */
async function withRuns(kind, use) {
  const server = createServer(kind);
  const cache = newFolder();
  await withServer(server.handle, (origin) =>
    use(async (steps, settings) => {
      server.ofThisRun.clear();
      const texts = await crawlSteps(origin, steps, { cache, ...settings });
      assert.deepEqual(server.oldIds, []);
      return { texts, asked: server.asked.splice(0) };
    }),
  );
}

/** "/" begins a session and links to the paths. Any other page says if the session is alive. */
function lapsingSite(paths, cookieFor = (id) => `sid=${id}`) {
  const alive = new Set();
  function site(path, { headers }) {
    const id = /=([\w-]+)/.exec(headers.get("cookie") ?? "")?.[1];
    if (path !== "/") return alive.has(id) ? "page" : "Please log in";
    const newId = randomUUID();
    alive.add(newId);
    return { body: links(paths), headers: { "set-cookie": cookieFor(newId) } };
  }
  return { site, lapse: () => alive.clear() };
}

const pagesOf = ({ items }) => items.filter(({ path }) => path !== "/").map(({ text }) => text);
const numbered = (count) => Array.from({ length: count }, (_, index) => `/${index}`);

suite("The cache never sends a cookie from the disk", (test) => {
  const slow = { deadline: 120_000 };

  for (const kind of ["new", "kept", "rotating"]) {
    for (const [way, loginAs] of Object.entries(LOGINS)) {
      test(
        `short runs, then whole ones: a login by ${way}, and a ${kind} id`,
        async () => {
          await withRuns(kind, async (crawl) => {
            const stepsOf = (user) => {
              const login = user === "nobody" ? [] : [loginAs(user)];
              return ["/", ...login, "/account/1", "/account/2", "/logout", "/account/3"];
            };
            await crawl(stepsOf("alice"), { pageLimit: 3 });
            await crawl(stepsOf("bob"), { pageLimit: 2 });
            for (const user of ["nobody", "alice", "bob"]) {
              assert.deepEqual((await crawl(stepsOf(user))).texts, [user, user, "nobody"]);
            }
            const { texts, asked } = await crawl(stepsOf("alice"));
            assert.deepEqual(texts, ["alice", "alice", "nobody"]);
            assert.deepEqual(asked, way === "POST" ? ["/", "/login"] : []);
          });
        },
        slow,
      );
    }

    test(
      `two users in one crawl, which gets a page further each time: a ${kind} id`,
      async () => {
        for (const loginAs of [LOGINS.GET, LOGINS.POST]) {
          await withRuns(kind, async (crawl) => {
            const visitOf = (user) => [loginAs(user), "/account", "/logout", "/account"];
            const steps = ["/", ...visitOf("alice"), ...visitOf("bob")];
            for (const pageLimit of [2, 4, 6]) await crawl(steps, { pageLimit });
            assert.deepEqual((await crawl(steps)).texts, ["alice", "nobody", "bob", "nobody"]);
          });
        }
      },
      slow,
    );
  }

  test(
    "a login far along the route is repeated, though it sets no cookie",
    async () => {
      await withRuns("kept", async (crawl) => {
        const steps = ["/", ...numbered(8), LOGINS.GET("alice"), "/next"];
        await crawl(steps);
        assert.deepEqual((await crawl([...steps, "/account"])).texts, ["alice"]);
      });
    },
    slow,
  );

  test("a login beside the route is told apart and repeated, though it sets no cookie", async () => {
    const users = new Map();
    function site(path, { headers }) {
      const id = sidIn(headers.get("cookie"));
      if (path === "/") return { headers: { "set-cookie": `sid=${randomUUID()}` } };
      if (path.startsWith("/login/")) users.set(id, path.slice("/login/".length));
      return users.get(id) ?? "nobody";
    }
    const cache = newFolder();
    for (const pages of [["/a"], ["/a", "/b"]]) {
      for (const user of ["alice", "bob", "nobody"]) {
        const paths = user === "nobody" ? pages : [`/login/${user}`, ...pages];
        const parse = (page) => page.followAll(paths, ({ text }) => ({ text }));
        const spider = spiderOf({ startUrls: [SHOP], parse });
        const { items } = await run(cache, site, spider, { concurrency: 1 });
        assert.deepEqual(
          items,
          paths.map(() => ({ text: user })),
        );
      }
    }
  });

  test("a lapsed session is begun again once, with the delay kept, for all the misses", async () => {
    const { site, lapse } = lapsingSite(numbered(12));
    const cache = newFolder();
    await run(cache, site, walker(), { pageLimit: 9, concurrency: 1 });
    lapse();
    const second = await run(cache, site, walker(), { delay: 1000 });
    assert.deepEqual(pagesOf(second), Array(12).fill("page"));
    assert.deepEqual(second.sent, ["/", ...numbered(12)]);
    assert.deepEqual(
      second.times.map((time) => time - second.times[0]),
      second.sent.map((_path, index) => index * 1000),
    );
    assert.deepEqual((await run(cache, site, walker())).sent, []);
  });

  test("a cookie is renewed if its name is new each time, or its Expires date has passed", async () => {
    const inAnHour = () => new Date(Date.now() + 3_600_000).toUTCString();
    const { now } = Date;
    for (const cookieFor of [(id) => `s${id}=${id}`, (id) => `s=${id}; Expires=${inAnHour()}`]) {
      const { site, lapse } = lapsingSite(["/a", "/b"], cookieFor);
      const cache = newFolder();
      await run(cache, site, walker(), { pageLimit: 1 });
      lapse();
      Date.now = () => now() + 86_400_000;
      try {
        assert.deepEqual(pagesOf(await run(cache, site, walker())), ["page", "page"]);
        assert.deepEqual((await run(cache, site, walker())).sent, []);
      } finally {
        Date.now = now;
      }
    }
  });

  test("a cookie that the spider has copied from a hit is renewed too", async () => {
    const { site, lapse } = lapsingSite([]);
    const copier = () =>
      spiderOf({
        startUrls: [SHOP],
        parse(page) {
          const headers = { cookie: page.headers.get("set-cookie") };
          return page.follow("/a", { headers, callback: ({ text }) => ({ text }) });
        },
      });
    const cache = newFolder();
    await run(cache, site, copier(), { pageLimit: 1 });
    lapse();
    assert.deepEqual((await run(cache, site, copier())).items, [{ text: "page" }]);
  });

  test("the practice site's login form works when it comes from the disk", async () => {
    const cache = newFolder();
    for (const pageLimit of [1, undefined, undefined]) {
      const orders = [];
      const callback = (page) => void orders.push(...page.css(".order").getAll());
      const spider = spiderOf({
        startUrls: [`${SITE}/login`],
        parse: (page) => page.submit("#login", { user: "ann", password: "lantern" }, callback),
      });
      await new Crawler(spider, { ...virtualSite(), cache, pageLimit, logLevel: "silent" }).crawl();
      assert.equal(orders.length > 0, pageLimit === undefined);
    }
  });

  test("a token in a header or in JSON is swapped, and a field of another name is not", async () => {
    let token = "";
    function site(path, { headers, body }) {
      if (path === "/send") return `${headers.get("x-xsrf-token")} ${body}`;
      token = randomUUID();
      return { body: `id: ${token}`, headers: { "set-cookie": `XSRF=${token}%3D` } };
    }
    const sender = () =>
      spiderOf({
        startUrls: [SHOP],
        parse(page) {
          const found = page.text.slice("id: ".length);
          const headers = { "x-xsrf-token": `${found}=` };
          const json = { csrf: found, id: found };
          return page.follow("/send", { headers, json, callback: ({ text }) => ({ text }) });
        },
      });
    const cache = newFolder();
    await run(cache, site, sender(), { pageLimit: 1 });
    const id = token;
    const { items } = await run(cache, site, sender());
    assert.deepEqual(items, [{ text: `${token}= ${JSON.stringify({ csrf: token, id })}` }]);
  });

  test("a repeat that fails is tried again, and a POST waits for it", async () => {
    const { site } = lapsingSite([]);
    const poster = () =>
      spiderOf({
        startUrls: [SHOP],
        parse: (page) => page.follow("/a", { form: {}, callback: ({ text }) => ({ text }) }),
      });
    const cache = newFolder();
    await run(cache, site, poster());
    const failures = [{ status: 500 }];
    const second = await run(cache, (...asked) => failures.pop() ?? site(...asked), poster());
    assert.deepEqual([second.sent, second.items], [["/", "/", "POST /a"], [{ text: "page" }]]);
  });

  test("a repeat that is refused fails the miss, and the next run starts afresh", async () => {
    const { site } = lapsingSite(["/a"]);
    const cache = newFolder();
    await run(cache, site, walker(), { pageLimit: 1 });
    const errors = [];
    const errback = ({ request, message }) => void errors.push(`${request.url}: ${message}`);
    const spider = spiderOf({ startUrls: [SHOP], parse: (page) => page.follow("/a", { errback }) });
    const refused = await run(cache, () => ({ status: 403 }), spider, { retryTimes: 0 });
    assert.deepEqual(refused.sent, ["/"]);
    assert.match(errors.join(), /test\/a: The cache must ask for http:\/\/shop.test\/ again.*403/);
    const third = await run(cache, site, walker());
    assert.deepEqual([third.stats.cacheHits, pagesOf(third)], [0, ["page"]]);
  });

  test("a page that has gone since does not fail the misses", async () => {
    const { site } = lapsingSite(["/gone", "/b"]);
    const cache = newFolder();
    await run(cache, site, walker(), { pageLimit: 2, concurrency: 1 });
    const later = (path, request) => (path === "/gone" ? { status: 404 } : site(path, request));
    assert.deepEqual(pagesOf(await run(cache, later, walker())), ["page", "page"]);
  });

  test("a stop ends the repeats", async () => {
    const { site } = lapsingSite(numbered(6));
    const cache = newFolder();
    await run(cache, site, walker(), { pageLimit: 6, concurrency: 1 });
    const spider = walker();
    function stopAtOnce(...asked) {
      void spider.crawler.stop();
      return site(...asked);
    }
    const { sent, took } = await run(cache, stopAtOnce, spider, { delay: 30_000 });
    assert.deepEqual(sent, ["/"]);
    assert.ok(took < 1000);
  });

  test(
    "a job, which keeps the jar for the next process, gets no cookie from the disk",
    async () => {
      await withRuns("kept", async (crawl) => {
        const steps = ["/", LOGINS.GET("alice"), "/account"];
        await crawl(steps);
        const { texts, asked } = await crawl(steps, { job: newFolder() });
        assert.deepEqual([texts, asked.length], [["alice"], 3]);
      });
    },
    slow,
  );
});
