import { hasRedisServer, HOW_TO_GET_REDIS } from "../../../lessons/support/redis-server.ts";
import { RedisServer } from "../../../lessons/support/redis-server.ts";

/** If it cannot, it says that `what` is skipped. */
export function canRunRedis(what) {
  if (hasRedisServer()) return true;
  const missing = `${what}, since redis-server is not on PATH. ${HOW_TO_GET_REDIS}`;
  // .ci/run sets this, so that it cannot pass without these tests.
  if (process.env.REQUIRE_REDIS) throw new Error(`Cannot run ${missing}`);
  console.log(`\nSkipped: ${missing}`);
  return false;
}

export async function withRedis(options, use) {
  const server = await new RedisServer(...options).start();
  try {
    return await use(server);
  } finally {
    await server.stop();
    server.discard();
  }
}
