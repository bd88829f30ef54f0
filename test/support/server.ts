import { once } from "node:events";
import { createServer } from "node:http";

/** Serves `handle` on a free loopback port while `use(origin)` runs. */
export async function withServer(handle, use) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    return await use(`http://127.0.0.1:${server.address().port}`);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
