import type { Recording, RequestFacts, Step, StepOf } from "#cli/replay/recording";

/** One trip from the queue to a slot and out. Its stages are positions, or Infinity for never. */
export interface Try {
  request: number;
  host: number;
  queued: number;
  taken: number;
  freed: number;
  /** When its callback was done. With no callback to run, the same as `freed`. */
  done: number;
  slot: number;
  /** The time until which it had to wait for a reason of its own, and that reason. */
  notBefore?: { time: number; cause: "retry" | "robots" };
  sentAt?: number;
}

const ENDINGS = [
  "arrived",
  "redirected",
  "retried",
  "steppedBack",
  "failed",
  "disallowed",
] as const;
export type EndingStep = StepOf<(typeof ENDINGS)[number]>;

export function isEnding(step: Step | undefined): step is EndingStep {
  return ENDINGS.some((kind) => kind === step?.kind);
}

/** A recording, with its steps sorted into tries. All else is read from this. */
export class Crawl {
  readonly recording: Recording;
  /** In the order in which they took a slot. Those that never did come last, oldest first. */
  readonly tries: Try[] = [];
  readonly length: number;
  /** The time of the last thing that we know of. */
  readonly duration: number;
  /** The step at which the recording was full, if it ever was. */
  readonly cut: StepOf<"cut"> | undefined;
  /** The position at which the close deferred fired, or Infinity. */
  readonly closed: number;
  readonly #triesByRequest: Try[][] = [];

  constructor(recording: Recording) {
    const { steps } = recording;
    const last = steps.at(-1);
    this.recording = recording;
    this.length = steps.length;
    this.duration = last?.time ?? 0;
    this.cut = last?.kind === "cut" ? last : undefined;
    const closing = steps.findLastIndex((step) => step.kind === "closed");
    this.closed = closing === -1 ? Infinity : closing + 1;
    for (const [index, step] of steps.entries()) this.#read(step, index + 1);
    this.tries.sort(byTurn);
  }

  /** An Engine on its own knows nothing of items. */
  get hasItems(): boolean {
    return this.recording.spider !== undefined;
  }

  stepAt(position: number): Step | undefined {
    return this.recording.steps[position - 1];
  }

  /** What never happened is given the time of the end. */
  timeAt(position: number): number {
    if (position > this.length) return this.duration;
    return this.stepAt(position)?.time ?? 0;
  }

  request(id: number): RequestFacts {
    const facts = this.recording.requests[id];
    if (facts === undefined) throw new RangeError(`The recording has no request ${id}`);
    return facts;
  }

  url(address: number): string {
    return this.recording.urls[address] ?? "";
  }

  triesOf(request: number): readonly Try[] {
    return this.#triesByRequest[request] ?? [];
  }

  /** The step at which its last try left its slot, if it did. */
  endingOf(request: number): Step | undefined {
    return this.stepAt(this.triesOf(request).at(-1)?.freed ?? 0);
  }

  /** A shared queue may have given it to another worker: the crawl finished without it. */
  wentElsewhere({ taken }: Try): boolean {
    const { hasOwnQueue, totals } = this.recording;
    const hasFinished = totals.reason === "finished" && this.cut === undefined;
    return hasOwnQueue && hasFinished && taken === Infinity;
  }

  /** The address that a step is about, if any. */
  addressIn(step: Step | undefined): number | undefined {
    if (step === undefined) return undefined;
    if ("address" in step) return step.address;
    const request = "request" in step ? step.request : undefined;
    return request === undefined ? undefined : this.request(request).address;
  }

  #read(step: Step, position: number): void {
    if (!("request" in step) || step.request === undefined) return;
    if (step.kind === "queued") this.#addTry(step.request, position);
    const current = this.triesOf(step.request).at(-1);
    if (current === undefined) return;
    if (step.kind === "taken") {
      current.taken = position;
      current.slot = step.slot;
      current.sentAt = step.sentAt;
    }
    if (step.kind === "done") current.done = position;
    if (isEnding(step)) this.#endTry(current, step, position);
  }

  #endTry(current: Try, step: EndingStep, position: number): void {
    current.freed = position;
    const runsSpider = step.kind === "arrived" || ("hasErrback" in step && step.hasErrback);
    if (!runsSpider) current.done = position;
    if (step.kind !== "retried" && step.kind !== "steppedBack") return;
    const cause = step.kind === "retried" ? "retry" : "robots";
    this.#addTry(step.request, position).notBefore = { time: step.notBefore, cause };
  }

  #addTry(request: number, queued: number): Try {
    const { host } = this.request(request);
    const added = {
      request,
      host,
      queued,
      taken: Infinity,
      freed: Infinity,
      done: Infinity,
      slot: 0,
    };
    this.tries.push(added);
    this.#triesByRequest[request] = [...this.triesOf(request), added];
    return added;
  }
}

function byTurn(one: Try, other: Try): number {
  return one.taken === other.taken ? one.queued - other.queued : one.taken - other.taken;
}
