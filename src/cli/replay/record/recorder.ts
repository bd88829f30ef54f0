import { CallbackRecorder } from "#cli/replay/record/callbacks";
import { LIMITS, Notebook } from "#cli/replay/record/notebook";
import { Sightings } from "#cli/replay/record/sightings";
import { SlotRecorder, type Outcome } from "#cli/replay/record/slots";
import { callbackNameOf, factsOf, ruleOf, rulesOf } from "#cli/replay/record/spider-facts";
import { Whereabouts } from "#cli/replay/record/whereabouts";
import type {
  CloseReason,
  Origin,
  Recording,
  Repeat,
  RequestFacts,
  Wait,
} from "#cli/replay/recording";
import { TryLater } from "#download/errors";
import type { Engine } from "#engine/engine";
import { Events, type DropCause, type Pressure } from "#engine/events";
import { Request } from "#http";
import { HostQueue } from "#queue/host-queue";
import type { Spider } from "#spiders";

type Listener<Details extends unknown[]> = (...details: Details) => void;

const START: Origin = { via: "start" };

/** Listens to an Engine from now on, and turns its events into a recording. */
export class Recorder {
  readonly #engine: Engine;
  readonly #events: Events;
  readonly #notebook: Notebook;
  readonly #whereabouts = new Whereabouts();
  readonly #sightings: Sightings;
  readonly #slots: SlotRecorder;
  readonly #callbacks: CallbackRecorder;
  /** For a Request that is about to be scheduled. By then, its page may be long done with. */
  readonly #origins = new WeakMap<Request, Origin>();
  /** Undefined for an Engine that runs without a Crawler. */
  #crawl: { spider: Spider; settings: Readonly<Record<string, unknown>> } | undefined;
  #pressure: Wait | undefined;
  #isStopping = false;
  #isCut = false;

  constructor(engine: Engine, limits = LIMITS) {
    const { reactor, events, queue } = engine.parts;
    this.#engine = engine;
    this.#events = events ?? new Events();
    this.#notebook = new Notebook(reactor.clock, engine.slots.size, limits);
    this.#notebook.recording.hasOwnQueue = queue !== undefined && !(queue instanceof HostQueue);
    this.#sightings = new Sightings(this.#notebook);
    this.#slots = new SlotRecorder(this.#notebook, this.#whereabouts);
    this.#callbacks = new CallbackRecorder(this.#notebook, this.#whereabouts, this.#sightings);
    this.#keepTotals();
    this.#listen();
  }

  /** Ends the recording, whether or not the crawl has closed, and gives it. */
  finish(): Recording {
    const { recording } = this.#notebook;
    this.#endFinishedJobs();
    this.#callbacks.abandonAll();
    if (recording.totals.reason === undefined) recording.totals.time = this.#notebook.now;
    if (this.#crawl !== undefined) {
      // Read late, because the spider's `opened()` may set them.
      recording.spider = factsOf(this.#crawl.spider, this.#crawl.settings);
      recording.rules = rulesOf(this.#crawl.spider);
    }
    return recording;
  }

  #keepTotals(): void {
    const { totals } = this.#notebook.recording;
    this.#events.on("slotFreed", (_request, _slot, outcome) => {
      if (!(outcome instanceof Error || outcome instanceof Request)) totals.pages += 1;
    });
    this.#events.on("item", () => {
      totals.items += 1;
    });
    this.#events.on("closed", (reason) => {
      totals.reason = reason;
      totals.time = this.#notebook.now;
    });
  }

  #listen(): void {
    const events = this.#events;
    const whileRoom = this.#whileRoom.bind(this);
    const slots = this.#slots;
    events.on("started", whileRoom(this.#start.bind(this)));
    events.on("requested", whileRoom(this.#noteRequested.bind(this)));
    events.on("scheduled", whileRoom(this.#schedule.bind(this)));
    events.on("dropped", whileRoom(this.#drop.bind(this)));
    events.on("slotTaken", whileRoom(this.#takeSlot.bind(this)));
    events.on("robotsAsked", whileRoom(slots.askRobots.bind(slots)));
    events.on("robotsRead", whileRoom(slots.readRobots.bind(slots)));
    events.on("sent", whileRoom(slots.send.bind(slots)));
    events.on("received", whileRoom(slots.receive.bind(slots)));
    events.on("slotFreed", whileRoom(this.#freeSlot.bind(this)));
    events.on("item", whileRoom(this.#callbacks.noteItem.bind(this.#callbacks)));
    events.on("failed", whileRoom(this.#fail.bind(this)));
    events.on("scraped", whileRoom(this.#endCallback.bind(this)));
    events.on("backPressure", whileRoom(this.#notePressure.bind(this)));
    events.on("warning", whileRoom(this.#warn.bind(this)));
    events.on("closed", whileRoom(this.#close.bind(this)));
  }

  #whileRoom<Details extends unknown[]>(record: Listener<Details>): Listener<Details> {
    return (...details) => {
      if (this.#prepareForEvent()) record(...details);
    };
  }

  /** Notes what has happened that no event tells of. False if the recording is full. */
  #prepareForEvent(): boolean {
    if (this.#isCut) return false;
    const limit = this.#notebook.limitReached;
    if (limit !== undefined) {
      this.#cut(limit);
      return false;
    }
    this.#endFinishedJobs();
    const reason = this.#engine.stopReason;
    if (reason !== undefined && !this.#isStopping) {
      this.#isStopping = true;
      this.#notebook.add({ kind: "stopping", reason });
      this.#notebook.beginWait({ cause: "stopping" });
    }
    return true;
  }

  #cut(limit: string): void {
    this.#isCut = true;
    this.#callbacks.abandonAll();
    this.#notebook.cut(limit);
    this.#sightings.close();
    this.#whereabouts.queue.clear();
  }

  /** Only a Crawler reports `scraped`. Without one, the jobs show when the callbacks are done. */
  #endFinishedJobs(): void {
    if (this.#crawl !== undefined || this.#engine.slots.jobs.size > 0) return;
    const lastTime = this.#notebook.recording.steps.at(-1)?.time;
    for (const running of this.#whereabouts.callbacks.values()) {
      this.#callbacks.end(running, lastTime);
    }
  }

  #start(spider: Spider, settings: Readonly<Record<string, unknown>>): void {
    this.#crawl = { spider, settings };
    this.#callbacks.spider = spider;
    this.#slots.hearsOfExchanges = true;
    this.#slots.hostWaits.delay = Number(settings.delay);
  }

  #schedule(request: Request, parent?: Request): void {
    const origin = this.#takeOrigin(request, parent);
    const early = this.#findEarlyArrival(request);
    if (early !== undefined) early.origin = origin;
    else this.#whereabouts.queue.add(request, this.#addRequest(request, origin));
  }

  /** A queue on a server may give a request out before it has told us that it took it in. */
  #findEarlyArrival({ url }: Request): RequestFacts | undefined {
    const { requests, hasOwnQueue } = this.#notebook.recording;
    if (!hasOwnQueue) return undefined;
    const inSlot = this.#whereabouts.findInSlot(({ id, request }) => {
      return request.url === url && requests[id]?.origin.via === "store";
    });
    return inSlot && requests[inSlot.id];
  }

  #addRequest(request: Request, origin: Origin): number {
    const address = this.#notebook.addressOf(request.url);
    const id = this.#notebook.addRequest({
      address,
      host: this.#notebook.hostOf(request.url),
      origin,
      method: request.method === "GET" ? undefined : request.method,
      rule: ruleOf(request, this.#crawl?.spider),
      callback: callbackNameOf(request, this.#crawl?.spider),
    });
    this.#notebook.add({ kind: "queued", request: id });
    this.#sightings.noteQueued(request, address);
    return id;
  }

  #noteRequested(request: Request, parent: Request | undefined): void {
    const page = this.#callbacks.noteRequest(request, parent);
    if (page === undefined) return;
    const rule = ruleOf(request, this.#crawl?.spider);
    const origin: Origin =
      rule === undefined ? { via: "callback", page } : { via: "rule", page, rule };
    this.#origins.set(request, origin);
  }

  #takeOrigin(request: Request, parent: Request | undefined): Origin {
    // An Engine on its own reports no `requested`, and nor does a middleware that drops a request.
    if (!this.#origins.has(request)) this.#noteRequested(request, parent);
    const origin = this.#origins.get(request);
    this.#origins.delete(request);
    return origin ?? START;
  }

  #drop(request: Request, cause: DropCause, parent?: Request): void {
    // robots.txt refuses a request in its slot, whose end has told of that already.
    if (cause === "robots") return;
    if (cause === "pipeline" || cause === "stopped") {
      this.#callbacks.noteDroppedItem(request, cause);
      return;
    }
    const address = this.#notebook.addressOf(request.url);
    const origin = this.#takeOrigin(request, parent);
    const describe = (): Repeat => ({ kind: "dropped", address, origin, cause });
    this.#notebook.addRepeat("page" in origin ? origin.page : undefined, cause, describe);
    this.#sightings.noteDropped(request, address, origin, cause);
  }

  #takeSlot(request: Request, slot: number): void {
    const id = this.#whereabouts.queue.take(request) ?? this.#addRequest(request, { via: "store" });
    this.#slots.take(request, id, slot);
  }

  #freeSlot(request: Request, slot: number, outcome: Outcome): void {
    const inSlot = this.#slots.free(slot, outcome);
    if (inSlot === undefined) return;
    if (outcome instanceof TryLater) {
      this.#whereabouts.queue.add(outcome.again, inSlot.id);
    } else if (outcome instanceof Request) {
      this.#origins.set(outcome, { via: "redirect", page: inSlot.id });
    } else if (outcome instanceof Error) {
      if (request.errback !== undefined) this.#callbacks.begin(inSlot);
    } else {
      this.#callbacks.begin(inSlot, outcome);
    }
  }

  /** A download's failure was recorded as it left its slot. */
  #fail(request: Request | undefined, cause: string, error: Error): void {
    if (cause !== "spider") return;
    // An Engine on its own does not say whose page it was, so we know only if there is just one.
    const { callbacks } = this.#whereabouts;
    const [only] = this.#crawl === undefined && callbacks.size === 1 ? callbacks.values() : [];
    this.#callbacks.noteThrow(this.#whereabouts.findInCallback(request) ?? only, error);
  }

  #endCallback(request: Request): void {
    const running = this.#whereabouts.callbacks.get(request);
    if (running !== undefined) this.#callbacks.end(running);
  }

  #notePressure(cause: Pressure | undefined): void {
    this.#notebook.endWait(this.#pressure);
    this.#pressure = cause === undefined ? undefined : this.#notebook.beginWait({ cause });
  }

  #warn(message: string): void {
    this.#notebook.add({ kind: "warning", reason: this.#notebook.keep(message) });
  }

  #close(reason: CloseReason, leftOver: number): void {
    this.#notebook.add({ kind: "closed", reason, leftOver });
    this.#callbacks.abandonAll();
  }
}
