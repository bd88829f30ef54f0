// The Engine's queue, when the requests are in Redis. It joins the parts of one worker.
import type { Request } from "#http";
import { Deferred } from "#loop";
import type { Queue } from "#queue/queue";
import type { StartRequests } from "#spiders";
import { Admissions } from "#stores/redis/admissions";
import { Intake } from "#stores/redis/intake";
import type { Leases } from "#stores/redis/leases";
import type { Ledger } from "#stores/redis/ledger";
import { Lookout, type Census } from "#stores/redis/lookout";
import type { Ticket } from "#stores/redis/messages";
import { Outbox } from "#stores/redis/outbox";
import type { Parcels } from "#stores/redis/parcels";
import { Seeder } from "#stores/redis/seeder";
import type { StoreParts } from "#stores/store";

/** A generator of start requests is read until this many requests wait, to find other hosts. */
const LOOK_AHEAD = 1000;
const MOST_UNSENT = 5000;

export interface SharedQueueParts extends StoreParts {
  ledger: Ledger;
  leases: Leases;
  parcels: Parcels;
}

export class SharedQueue implements Queue {
  readonly #parts: SharedQueueParts;
  readonly #lookout: Lookout;
  readonly #outbox: Outbox;
  readonly #admissions: Admissions;
  readonly #intake: Intake;
  readonly #seeder: Seeder;
  readonly #cutShort = new WeakSet<Request>();
  readonly #allDone = new Deferred();
  /** For each page whose items are still on their way out, the wait to acknowledge it. */
  readonly #deliveries = new Set<Promise<void>>();

  constructor(parts: SharedQueueParts) {
    const { reactor, ledger, events, fail } = parts;
    this.#parts = parts;
    this.#lookout = new Lookout({
      reactor,
      takeCensus: () => this.#takeCensus(),
      wake: () => this.#onAllDone(),
      onError: fail,
    });
    const outbox = new Outbox({ ledger, onBusy: () => this.#noteWrite() });
    this.#outbox = outbox;
    this.#admissions = new Admissions({ ...parts, outbox });
    this.#intake = new Intake({
      ...parts,
      outbox,
      handBack: (ticket) => this.#handBack(ticket),
    });
    this.#seeder = new Seeder({
      add: (request, key, onVerdict) => this.#admissions.scheduleStart(request, key, onVerdict),
      endStarts: () => this.#endStarts(),
    });
    events.once("response", () => outbox.send({ kind: "notePage" }));
  }

  /** What the other workers hold counts too. It is 0 only when the Lookout says so. */
  get size(): number {
    const { ledger, engine } = this.#parts;
    if (this.#lookout.mayClose) return 0;
    const { waiting, held } = ledger.progress;
    const toCome = waiting + held + this.#admissions.unsent - this.#intake.givenOut.size;
    // After a stop, the Engine asks only to count what is left over.
    return Math.max(toCome, engine.stopReason ? 0 : 1);
  }

  open(): void {
    this.#lookout.start();
  }

  /** The Engine gets no start request. It only waits for them to be read, and hears of a throw. */
  async startRequests(starts: StartRequests): Promise<Request[]> {
    // This worker's generator may be slow to learn that another worker has got to the end.
    await Promise.race([this.#seeder.read(starts), this.#allDone]);
    return [];
  }

  schedule(request: Request, parent?: Request): void {
    this.#admissions.schedule(request, parent);
  }

  enqueue(request: Request): void {
    this.#admissions.enqueue(request);
  }

  next(): Request | undefined {
    return this.#intake.next();
  }

  /** The page will be handed back, since its callback has more to give. */
  noteCutShort(page: Request): void {
    this.#cutShort.add(page);
  }

  /** A promise, while callbacks give requests faster than Redis takes them. */
  catchUp(): Promise<void> | undefined {
    return this.#admissions.unsent > MOST_UNSENT ? this.#outbox.flush() : undefined;
  }

  /** Its links are in the outbox already, so only its items have to be waited for. */
  acknowledge(request: Request): void {
    const ticket = this.#intake.givenOut.get(request);
    if (ticket === undefined) return;
    if (this.#cutShort.has(request) || this.#admissions.hasLostRequest) return;
    const delivery = this.#parts.deliverItems().then((areDelivered) => {
      this.#deliveries.delete(delivery);
      if (!areDelivered) return;
      this.#outbox.send({ kind: "acknowledge", id: ticket.id }, () => {
        this.#intake.givenOut.delete(request);
        this.#parts.leases.end(ticket);
      });
    });
    this.#deliveries.add(delivery);
  }

  /** Takes no more work, and waits until each finished page's items are delivered or lost. */
  async stop(): Promise<void> {
    this.#lookout.stop();
    this.#seeder.stop();
    this.#intake.stop();
    await Promise.all(this.#deliveries);
  }

  /** Sends all that is unsent, and then hands back each request that is not done with. */
  async close(): Promise<void> {
    await this.#intake.close();
    await this.#outbox.flush();
  }

  async #takeCensus(): Promise<Census> {
    const census = await this.#parts.ledger.census();
    if (census.isSeeded) this.#seeder.stop();
    else this.#seeder.offer(LOOK_AHEAD - census.waiting);
    // If the start requests throw on every worker, the crawl is never seeded, but must still end.
    return { ...census, isSeeded: census.isSeeded || this.#seeder.hasFailed };
  }

  #onAllDone(): void {
    if (!this.#allDone.called) this.#allDone.callback();
    this.#parts.engine.wake();
  }

  #noteWrite(): () => void {
    const { engine } = this.#parts;
    const endWrite = this.#lookout.noteWrite();
    // After a stop the Engine waits only for jobs, and the stats still need Redis's verdicts.
    const endJob = engine.slots.keepOpen("Redis");
    return () => {
      endWrite();
      endJob();
      engine.wake();
    };
  }

  /** It changes nothing in the ledger if the request has been acknowledged or handed back. */
  #handBack({ id, jobId }: Ticket): void {
    this.#outbox.send({ kind: "handBack", id, jobId }, () => this.#parts.leases.end({ id, jobId }));
  }

  #endStarts(): void {
    if (!this.#admissions.hasLostRequest) this.#outbox.send({ kind: "endStarts" });
  }
}
