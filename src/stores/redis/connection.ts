// One worker's connection. A Redis that is missing at the start is a mistake, and is reported at
// once. One that goes away later is most likely restarting, and is waited for.
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { toError } from "#loop";
import type { RedisAddress } from "#stores/redis/address";
import { StoreError } from "#stores/store";

const RECONNECT_INTERVAL = 250;
const TIME_TO_CONNECT = 10_000;
/** Redis's answers for "not now": it is reading its files, or running somebody's long script. */
const NOT_NOW = /^(LOADING|BUSY) /;
const BAD_LOGIN = /^(NOAUTH|WRONGPASS)/;

export class Connection {
  readonly client: Redis;
  readonly address: RedisAddress;
  #hasConnected = false;
  #isLost = false;
  #isClosed = false;

  constructor(address: RedisAddress, warn: (message: string) => void) {
    this.address = address;
    this.client = new Redis(address.url, {
      lazyConnect: true,
      // With null, a command waits for the connection to come back, however long that takes.
      maxRetriesPerRequest: null,
      retryStrategy: () => (this.#hasConnected ? RECONNECT_INTERVAL : null),
      disconnectTimeout: 0,
    });
    // Each failure to reconnect is an "error", which ioredis would print if nobody listened.
    this.client.on("error", () => {});
    this.client.on("reconnecting", () => {
      if (!this.#isLost) warn(`Lost Redis at ${address.server}. Waiting for it to come back.`);
      this.#isLost = true;
    });
    this.client.on("ready", () => {
      if (this.#isLost) warn(`Redis at ${address.server} is back.`);
      this.#isLost = false;
    });
  }

  get isUp(): boolean {
    return this.client.status === "ready";
  }

  /** Rejects with advice if there is no Redis that we can use. */
  async open(): Promise<void> {
    const giveUp = new AbortController();
    try {
      await new Promise((resolve, reject) => {
        // The event names the cause, where `connect` says only that the connection is closed.
        this.client.once("error", reject);
        this.client.connect().then(resolve, reject);
        const timeout = sleep(TIME_TO_CONNECT, undefined, { signal: giveUp.signal });
        timeout.then(() => reject(new Error("it does not answer")), reject);
      });
    } catch (thrown) {
      throw new StoreError(this.#explainRefusal(toError(thrown)));
    } finally {
      giveUp.abort();
    }
    this.#hasConnected = true;
    await this.#refuseEviction();
  }

  /** Sends until Redis has answered, so `send` must be safe to repeat. Rejects if Redis refuses. */
  async persist<T>(send: () => Promise<T>): Promise<T> {
    while (true) {
      try {
        return await send();
      } catch (thrown) {
        const error = toError(thrown);
        if (this.#isClosed || !this.#isTemporary(error)) throw error;
      }
      await sleep(RECONNECT_INTERVAL);
    }
  }

  /** For a command that Redis would not run, such as a write when it is full. */
  explainFailure({ message }: Error): string {
    const { server, redact } = this.address;
    return `Redis at ${server} refused a command: ${redact(message)}`;
  }

  close(): void {
    this.#isClosed = true;
    this.client.disconnect();
  }

  #isTemporary({ message }: Error): boolean {
    return !this.isUp || NOT_NOW.test(message) || BAD_LOGIN.test(message);
  }

  #explainRefusal(error: NodeJS.ErrnoException): string {
    const { server, redact } = this.address;
    if (BAD_LOGIN.test(error.message)) {
      return `Redis at ${server} refused the login. Give it as in redis://:password@${server}`;
    }
    const problem = `Cannot use Redis at ${server}: ${redact(error.code ?? error.message)}.`;
    if (error.name === "ReplyError") return problem;
    const start = `redis-server --port ${this.client.options.port} --appendonly yes`;
    const install = `"apt install redis-server" or "brew install redis"`;
    return `${problem} Start one with "${start}". To get that program: ${install}.`;
  }

  /** A Redis that serves as a cache drops keys when it is full, and ours are pages yet to fetch. */
  async #refuseEviction(): Promise<void> {
    const info = await this.client.info("memory");
    const hasLimit = /^maxmemory:[1-9]/m.test(info);
    if (!hasLimit || !/^maxmemory_policy:allkeys/m.test(info)) return;
    const { server, cli } = this.address;
    const fix = `${cli} config set maxmemory-policy noeviction`;
    throw new StoreError(`Redis at ${server} drops keys when it is full. To stop that: ${fix}`);
  }
}
