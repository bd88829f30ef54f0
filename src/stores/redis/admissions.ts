// Does the work of the Engine's `schedule`. Only Redis can say whether a request is a duplicate, so
// "scheduled" or "dropped" is reported when it has answered.
import type { Request } from "#http";
import { toError } from "#loop";
import type { Addition, Verdict } from "#stores/redis/messages";
import type { Outbox } from "#stores/redis/outbox";
import type { Parcels } from "#stores/redis/parcels";
import type { StoreParts } from "#stores/store";

export interface AdmissionsParts extends StoreParts {
  outbox: Outbox;
  parcels: Parcels;
}

export class Admissions {
  /** How many requests are on their way to Redis. */
  unsent = 0;
  /** True once a request could not be stored. From then on, no page may count as done. */
  hasLostRequest = false;
  readonly #parts: AdmissionsParts;

  constructor(parts: AdmissionsParts) {
    this.#parts = parts;
  }

  schedule(request: Request, parent?: Request): void {
    this.#admit(request, parent, undefined, () => {});
  }

  /** It is neither scheduled nor dropped if another worker has brought the same `key`. */
  scheduleStart(request: Request, key: string, onVerdict: (verdict: Verdict) => void): void {
    this.#admit(request, undefined, key, onVerdict);
  }

  /** For a retry, which nothing filters or counts anew. */
  enqueue(request: Request): void {
    const wait = Math.ceil(request.notBefore - this.#parts.reactor.clock.now());
    const addition: Addition = { kind: "add", wait };
    if (this.#pack(request, addition)) this.#send(addition, () => {});
  }

  #admit(
    request: Request,
    parent: Request | undefined,
    start: string | undefined,
    onVerdict: (verdict: Verdict) => void,
  ): void {
    const { engine, events, parcels } = this.#parts;
    // The screen's own seen set is always empty, so this is one of its other causes.
    const cause = engine.parts.screen?.(request, parent);
    const addition: Addition = { kind: "add", wait: 0, start };
    // As in one process, an off-site link is remembered, and is a duplicate the second time.
    if (cause === undefined || cause === "offsite") addition.claim = parcels.claimOf(request);
    if (cause === undefined && !this.#pack(request, addition)) return;

    this.#send(addition, (verdict) => {
      onVerdict(verdict);
      if (verdict === "given") return;
      const finalCause = verdict === "duplicate" ? "duplicate" : cause;
      if (finalCause) events.report("dropped", request, finalCause, parent);
      else events.report("scheduled", request, parent);
    });
  }

  /** Puts the request in the addition. If it cannot be stored, this fails the crawl. */
  #pack(request: Request, addition: Addition): boolean {
    try {
      addition.entry = this.#parts.parcels.pack(request);
      return true;
    } catch (thrown) {
      this.hasLostRequest = true;
      this.#parts.fail(toError(thrown));
      return false;
    }
  }

  #send(addition: Addition, onWritten: (verdict: Verdict) => void): void {
    this.unsent += 1;
    this.#parts.outbox.send(addition, (verdict) => {
      this.unsent -= 1;
      onWritten(verdict);
      this.#parts.engine.wake();
    });
  }
}
