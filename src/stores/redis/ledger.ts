// What Redis knows of one crawl, as methods. Each runs the script of its name, in scripts.ts.
import { randomBytes } from "node:crypto";
import { toError } from "#loop";
import type { SlowDown } from "#queue/watched-hosts";
import type { Connection } from "#stores/redis/connection";
import type { Census } from "#stores/redis/lookout";
import type { Change, HostLoad, Offer, Progress, Ticket, Verdict } from "#stores/redis/messages";
import { FORMAT, JOIN, SCRIPTS } from "#stores/redis/scripts";
import { StoreError } from "#stores/store";

type ScriptName = keyof typeof SCRIPTS;
type Cookies = Map<string, string>;
type Receipt = { verdicts: Verdict[]; progress: Progress };

export interface LedgerParts {
  connection: Connection;
  /** The key of the crawl's head. */
  name: string;
  /** The setting of that name. */
  delay: number;
  /** Hears of each error before it is thrown. None is a page's fault, so each ends the crawl. */
  onError(error: Error): void;
}

export class Ledger {
  readonly name: string;
  /** This worker's name. */
  readonly worker = randomBytes(6).toString("hex");
  /** A crawl that is begun afresh has the same name, and a new id. */
  crawlId = "";
  /** As of the last census or write. */
  progress: Progress = { waiting: 0, held: 0, isSeeded: false, othersHavePages: false };
  readonly #connection: Connection;
  readonly #delay: number;
  #onError: LedgerParts["onError"];
  #batchesWritten = 0;
  #offers = 0;

  constructor({ connection, name, delay, onError }: LedgerParts) {
    this.#connection = connection;
    this.name = name;
    this.#delay = Math.ceil(delay);
    this.#onError = onError;
  }

  get howToBeginAfresh(): string {
    return `To begin afresh: ${this.#connection.address.cli} del ${this.name}`;
  }

  /** Joins the crawl, or begins it if there is none. */
  async join(): Promise<void> {
    const proposedId = randomBytes(6).toString("hex");
    const [format, id] = await this.#evaluate<unknown[]>(JOIN, proposedId);
    if (format !== FORMAT || typeof id !== "string") {
      const problem = `${this.name} is kept in format ${String(format)}, and we know only ${FORMAT}`;
      const advice = "Give every worker the crazy-scrapy that began the crawl.";
      throw new StoreError(`${problem}. ${advice} ${this.howToBeginAfresh}`);
    }
    this.crawlId = id;
    // If we began it, an earlier crawl of this name may have left keys behind.
    if (id === proposedId) await this.#deleteKeys((key) => !this.#isOurs(key));
  }

  /** Only one batch may be under way at a time. */
  async write(changes: Change[]): Promise<Verdict[]> {
    const batch = this.#batchesWritten + 1;
    const { verdicts, progress } = await this.#run<Receipt>("write", { batch, changes });
    this.#batchesWritten = batch;
    this.progress = progress;
    return verdicts;
  }

  offer(loads: Map<string, HostLoad>): Promise<Offer> {
    this.#offers += 1;
    const jobId = `${this.worker}-${this.#offers}`;
    return this.#run("offer", { jobId, loads: Object.fromEntries(loads), busyHosts: loads.size });
  }

  async collect(ticket: Ticket): Promise<string | undefined> {
    const { parcel } = await this.#run<{ parcel?: string }>("collect", ticket);
    return parcel;
  }

  takeTurn(host: string): Promise<number> {
    return this.#run("takeTurn", { host });
  }

  slowDown(host: string, by: SlowDown): Promise<void> {
    return this.#run("slowDown", { host, ...by });
  }

  async census(): Promise<Census> {
    this.progress = await this.#run("census", {});
    return this.progress;
  }

  /** The JSON of each of the site's cookies, by a field that tells it from the others. */
  async readCookies(site: string): Promise<Cookies> {
    const cookies = await this.#run<Record<string, string>>("readCookies", { site });
    return new Map(Object.entries(cookies));
  }

  writeCookies(site: string, changed: Cookies, removed: Cookies): Promise<void> {
    return this.#run("writeCookies", {
      site,
      changed: Object.fromEntries(changed),
      removed: Object.fromEntries(removed),
    });
  }

  /** For a worker that is closing. Its result stands, whatever becomes of its last commands. */
  stopReporting(): void {
    this.#onError = () => {};
  }

  /** If nothing is left to do, it removes all but the head, which says that the crawl is over. */
  async finish(): Promise<void> {
    const isOver = await this.#run<boolean>("finish", {});
    if (isOver) await this.#deleteKeys((key) => this.#isOurs(key));
  }

  #isOurs(key: string): boolean {
    return key.startsWith(`${this.name}:${this.crawlId}:`);
  }

  async #deleteKeys(isLitter: (key: string) => boolean): Promise<void> {
    const { client } = this.#connection;
    const pages: AsyncIterable<string[]> = client.scanStream({
      match: `${this.name}:*`,
      count: 1000,
    });
    for await (const keys of pages) {
      const litter = keys.filter(isLitter);
      if (litter.length > 0) await client.unlink(litter);
    }
  }

  #run<T>(name: ScriptName, args: object): Promise<T> {
    const { crawlId, worker } = this;
    const caller = { crawlId, worker, delay: this.#delay, batchesWritten: this.#batchesWritten };
    return this.#evaluate(SCRIPTS[name], JSON.stringify(caller), JSON.stringify(args));
  }

  /** Every script answers in JSON. */
  async #evaluate<T>(script: string, ...args: string[]): Promise<T> {
    const send = () => this.#connection.client.eval(script, 1, this.name, ...args);
    try {
      const answer = await this.#connection.persist(send);
      return JSON.parse(String(answer));
    } catch (thrown) {
      const error = new StoreError(this.#explain(toError(thrown)));
      this.#onError(error);
      throw error;
    }
  }

  #explain(error: Error): string {
    const { message } = error;
    const { server } = this.#connection.address;
    const advice = "To keep a crawl through a restart, run Redis with --appendonly yes.";
    if (/^(ERR )?GONE$/.test(message)) {
      const problem = `The crawl is gone from Redis at ${server}`;
      return `${problem}: it was deleted, or Redis came back empty. It is not finished. ${advice}`;
    }
    if (/^(ERR )?BEHIND$/.test(message)) {
      const problem = `Redis at ${server} came back without its latest writes.`;
      return `${problem} Run the same command again, to go on from what it has. ${advice}`;
    }
    return this.#connection.explainFailure(error);
  }
}
