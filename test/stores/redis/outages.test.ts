import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { Crawler, Request, Spider } from "crazy-scrapy";
import { parseRedisUrl } from "#stores/redis/address";
import { Connection } from "#stores/redis/connection";
import { Leases } from "#stores/redis/leases";
import { ask, redisSuite, runWorkers, sleep, startWorker, until, withPages } from "./support.ts";

class Walker extends Spider {
  constructor(origin) {
    super();
    this.startUrls = [origin];
  }

  *parse(response) {
    yield { path: new URL(response.url).pathname };
    yield* response.followAll("a");
  }
}

const pathsOf = (workers) => workers.flatMap(({ items }) => items.map(({ path }) => path)).sort();

/** Two workers on 20 pages. Once they have four of those in hand, `disturb` runs, and then they go on. */
function disturbCrawl(redis, disturb, check) {
  let goOn;
  const disturbed = new Promise((resolve) => (goOn = resolve));
  const wait = (_path, hits) => (hits.length > 5 ? disturbed : undefined);
  return withPages(20, wait, async (site) => {
    const workers = [1, 2].map(() =>
      startWorker(redis, new Walker(site.origin), { concurrency: 2 }),
    );
    await until(() => site.hits.length === 9);
    await disturb(goOn, workers);
    goOn();
    await check(workers, site);
  });
}

redisSuite("Workers, when Redis fails them", (test) => {
  test(
    "a crash and restart is waited out, and costs no page",
    (redis) =>
      disturbCrawl(
        redis,
        async (goOn, workers) => {
          await redis.stop();
          goOn();
          await sleep(600);
          assert.ok(workers.every((worker) => !worker.isClosed));
          await redis.start();
        },
        async (workers, { hits, all }) => {
          for (const { done, warnings } of workers) {
            assert.equal((await done).reason, "finished");
            assert.match(warnings.join("\n"), /^Lost Redis at .*\nRedis at .* is back\.$/);
          }
          assert.deepEqual(pathsOf(workers), all);
          assert.deepEqual(hits.toSorted(), all);
        },
      ),
    "--appendonly",
    "yes",
  );

  test("if it comes back empty, every worker fails and says so", (redis) =>
    disturbCrawl(
      redis,
      () => redis.stop().then(() => redis.start()),
      async (workers) => {
        for (const { done } of workers) await assert.rejects(done, /came back empty.*appendonly/);
      },
    ));

  test("if it comes back from an old snapshot, the workers fail, and a new one ends the job", (redis) => {
    let saved;
    const saveOnce = (path) => {
      if (path === "/") saved ??= ask(redis, "save");
      return path === "/" || saved === "restarted" ? saved : new Promise(() => {});
    };
    return withPages(5, saveOnce, async ({ origin, hits, all }) => {
      const worker = startWorker(redis, new Walker(origin), { concurrency: 1 });
      await until(() => hits.length === 2);
      await redis.stop();
      await redis.start();
      await assert.rejects(worker.done, /without its latest writes/);
      saved = "restarted";
      await ask(redis, "del", ...(await ask(redis, "keys", "*:lock")));
      const { workers } = await runWorkers(redis, 1, () => new Walker(origin));
      assert.deepEqual(pathsOf(workers), all);
    });
  });

  test("a stop does not wait for a Redis that is away", (redis) =>
    disturbCrawl(
      redis,
      () => redis.stop(),
      async (workers) => {
        for (const { crawler, done, warnings } of workers) {
          await until(() => warnings.length > 0);
          crawler.stop();
          assert.equal((await done).reason, "stopped");
        }
      },
    ));

  test("nor does it fail a worker that was asking that Redis for more", async (redis) => {
    const stall = () => new Promise(() => {});
    await withPages(0, stall, async ({ origin, hits }) => {
      const { crawler, done, warnings } = startWorker(redis, new Walker(origin));
      await until(() => hits.length === 1);
      await redis.stop();
      await until(() => warnings.length > 0);
      await sleep(300);
      crawler.stop();
      assert.equal((await done).reason, "stopped");
    });
  });

  test("a command of BullMQ's that Redis refuses is told as any other", async (redis) => {
    for (const command of ["scan", "evalsha"]) {
      await ask(redis, "acl", "setuser", "ann", "on", ">pw", "~*", "+@all", `-${command}`);
      const url = `${redis.url.replace("//", "//ann:pw@")}#${command}`;
      await withPages(3, Function.prototype, ({ origin }) =>
        assert.rejects(
          startWorker({ url }, new Walker(origin)).done,
          new RegExp(`Redis at .* refused a command: NOPERM .*'${command}'`),
        ),
      );
    }
  });

  test("a write whose answer is lost is not made twice", async (redis) => {
    let hasCut = false;
    const relay = createServer((worker) => {
      const server = connect(redis.port, "127.0.0.1");
      for (const socket of [worker, server]) socket.on("error", () => {});
      worker.on("close", () => server.destroy()).pipe(server);
      server.on("data", (answer) => {
        if (hasCut || !answer.includes('"verdicts"')) return void worker.write(answer);
        hasCut = true;
        worker.destroy();
      });
    }).listen(0, "127.0.0.1");
    await once(relay, "listening");
    await withPages(0, Function.prototype, async ({ origin, hits }) => {
      class Early extends Walker {
        opened() {
          this.crawler.engine.schedule(new Request(`${origin}/early`, { dontFilter: true }));
        }
      }
      const url = `redis://127.0.0.1:${relay.address().port}`;
      const { stats } = await runWorkers({ url }, 1, () => new Early(origin));
      assert.ok(hasCut);
      assert.deepEqual([hits.toSorted(), stats.scheduled], [["/", "/early"], 2]);
    }).finally(() => relay.close());
  });

  test("a Redis that is not there, or that drops keys, is refused with advice", async (redis) => {
    const crawl = () => new Crawler(new Walker("http://shop.test"), { redis: redis.url }).crawl();
    await ask(redis, "config", "set", "maxmemory", "1gb", "maxmemory-policy", "allkeys-lru");
    await assert.rejects(crawl(), /drops keys when it is full.*noeviction/);
    await redis.stop();
    await assert.rejects(crawl(), new RegExp(`ECONNREFUSED.*"redis-server --port ${redis.port}`));
  });

  test("a Redis that is full fails the worker", async (redis) => {
    await withPages(
      3,
      () => ask(redis, "config", "set", "maxmemory", "1"),
      ({ origin }) => assert.rejects(startWorker(redis, new Walker(origin)).done, /Redis.*OOM/),
    );
  });

  test("a command that BullMQ sends to a full Redis is explained in the same words", async (redis) => {
    const connection = new Connection(parseRedisUrl(redis.url), () => {});
    await connection.open();
    const leases = new Leases(connection, { name: "crawl", crawlId: "1", worker: "one" });
    try {
      await leases.open();
      await ask(redis, "config", "set", "maxmemory", "1");
      await assert.rejects(leases.add({ id: "1", jobId: "one-1" }), /Redis at .* refused.*OOM/);
    } finally {
      await leases.close();
      connection.close();
    }
  });
});
