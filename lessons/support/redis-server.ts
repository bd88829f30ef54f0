// A Redis of our own, on a free loopback port and in a temporary folder.
import { spawn, spawnSync, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const HOW_TO_GET_REDIS =
  'To get it: "apt install redis-server" on Debian, Ubuntu or WSL, and "brew install redis" on macOS.';

export function hasRedisServer(): boolean {
  return spawnSync("redis-server", ["--version"]).error === undefined;
}

export class RedisServer {
  port = 0;
  readonly #folder = mkdtempSync(join(tmpdir(), "crazy-scrapy-redis-"));
  readonly #options: string[];
  #child: ChildProcess | undefined;

  /** `options` are redis-server's own. Without any, it writes nothing to disk. */
  constructor(...options: string[]) {
    this.#options = options;
    process.on("exit", this.discard);
  }

  /** Ends it for good, and removes its folder. */
  readonly discard = (): void => {
    process.off("exit", this.discard);
    this.#child?.kill("SIGKILL");
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  };

  get url(): string {
    return `redis://127.0.0.1:${this.port}`;
  }

  /** Resolves when it takes commands. After a `stop`, it has the same port and folder again. */
  async start(): Promise<this> {
    this.port ||= await findFreePort();
    const place = ["--bind", "127.0.0.1", "--port", String(this.port), "--dir", this.#folder];
    const child = spawn("redis-server", [...place, "--save", "", ...this.#options]);
    this.#child = child;
    await new Promise<void>((resolve, reject) => {
      let log = "";
      child.stdout.on("data", (text) => {
        log += text;
        if (log.includes("Ready to accept connections")) resolve();
      });
      child.on("error", reject);
      child.on("close", () => reject(new Error(`redis-server did not start:\n${log}`)));
    });
    return this;
  }

  /** As in a crash: it gets no time to save anything. */
  async stop(): Promise<void> {
    const child = this.#child;
    this.#child = undefined;
    if (child?.kill("SIGKILL")) await once(child, "close");
  }
}

async function findFreePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  // Node's type also allows for a pipe's name.
  const { port } = probe.address() as AddressInfo;
  probe.close();
  await once(probe, "close");
  return port;
}
