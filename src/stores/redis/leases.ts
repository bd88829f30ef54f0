// A request that is given out travels as a BullMQ job. The worker that takes the job holds a lock
// on it, which lapses unless it is renewed. BullMQ then gives the job to the next worker that asks.
import { Queue, Worker, type Job } from "bullmq";
import { toError } from "#loop";
import type { Connection } from "#stores/redis/connection";
import type { Ledger } from "#stores/redis/ledger";
import type { Ticket } from "#stores/redis/messages";
import { StoreError } from "#stores/store";

const LOCK_DURATION = 20_000;
const RENEWAL_INTERVAL = 4000;
/** How often BullMQ looks for jobs whose lock has lapsed. */
const STALL_CHECK_INTERVAL = 2000;

export interface Lease extends Ticket {
  /** True if another worker had the job first, and let its lock lapse. */
  wasAbandoned: boolean;
}

export class Leases {
  readonly #connection: Connection;
  readonly #token: string;
  readonly #queue: Queue<Ticket>;
  readonly #worker: Worker<Ticket>;
  /** The jobs whose locks we hold, by their ids. */
  readonly #jobs = new Map<string, Job<Ticket>>();
  readonly #endings = new Set<Promise<unknown>>();
  #renewals: NodeJS.Timeout | undefined;

  constructor(connection: Connection, ledger: Ledger) {
    this.#connection = connection;
    this.#token = ledger.worker;
    const place = {
      connection: connection.client,
      prefix: `${ledger.name}:${ledger.crawlId}`,
      // That check would also warn of an eviction policy, even one with no memory limit to act on.
      skipVersionCheck: true,
    };
    this.#queue = new Queue("jobs", {
      ...place,
      defaultJobOptions: { removeOnComplete: true },
      streams: { events: { maxLen: 100 } },
    });
    // With no function to process jobs, it takes one only when we ask. Our Engine sets the pace.
    this.#worker = new Worker("jobs", null, {
      ...place,
      lockDuration: LOCK_DURATION,
      stalledInterval: STALL_CHECK_INTERVAL,
    });
    // These tell only of a lost connection, which Connection reports, and BullMQ would print them.
    this.#queue.on("error", () => {});
    this.#worker.on("error", () => {});
  }

  async open(): Promise<void> {
    await this.#queue.waitUntilReady();
    await this.#worker.startStalledCheckTimer();
    this.#renewals = setInterval(() => this.#renew(), RENEWAL_INTERVAL);
  }

  /** Makes a job of the ticket, unless there is one. */
  async add(ticket: Ticket): Promise<void> {
    const { jobId } = ticket;
    await this.#send(() => this.#queue.add("request", ticket, { jobId }));
  }

  /** Takes the next job, if there is one, and keeps its lock until `end`. */
  async take(): Promise<Lease | undefined> {
    const getJob = () => this.#worker.getNextJob(this.#token, { block: false });
    const job: Job<Ticket> | undefined = await this.#send(getJob);
    if (job === undefined) return undefined;
    this.#jobs.set(job.data.jobId, job);
    return { ...job.data, wasAbandoned: job.stalledCounter > 0 };
  }

  /** Call it once the ledger has been told what became of the request. */
  end({ jobId }: Ticket): void {
    const job = this.#jobs.get(jobId);
    if (job === undefined) return;
    this.#jobs.delete(jobId);
    const ending = job.moveToCompleted(null, this.#token, false);
    this.#endings.add(ending);
    // It fails if the lock has lapsed. Whoever gets the job next finds it out of date, and ends it.
    void Promise.allSettled([ending]).then(() => this.#endings.delete(ending));
  }

  /** Resolves when BullMQ has heard of every `end`. */
  async flush(): Promise<void> {
    await Promise.allSettled(this.#endings);
  }

  /** It does not wait for Redis, and may be called twice. */
  async close(): Promise<void> {
    clearInterval(this.#renewals);
    await Promise.allSettled([this.#worker.close(true), this.#queue.close()]);
  }

  async #send<T>(command: () => Promise<T>): Promise<T> {
    try {
      return await this.#connection.persist(command);
    } catch (thrown) {
      throw new StoreError(this.#connection.explainFailure(toError(thrown)));
    }
  }

  #renew(): void {
    if (!this.#connection.isUp) return;
    for (const job of this.#jobs.values()) {
      // It fails if the lock has lapsed. Then the page may be fetched twice, which is allowed.
      job.extendLock(this.#token, LOCK_DURATION).catch(() => {});
    }
  }
}
