import { HostWaits } from "#cli/replay/record/host-waits";
import type { Notebook } from "#cli/replay/record/notebook";
import { secretsOf, withoutSecrets } from "#cli/replay/record/secrets";
import type { InSlot, Whereabouts } from "#cli/replay/record/whereabouts";
import type { Ending } from "#cli/replay/recording";
import { isDisallowed, TryLater } from "#download/errors";
import type { HostView } from "#engine/events";
import { DownloadError, Request, type HttpResponse } from "#http";

export type Outcome = HttpResponse | Request | Error;

/** Records what a request does in its slot: robots.txt, its own exchange, and how that ends. */
export class SlotRecorder {
  /** False for an Engine on its own, which does not tell what it sends. */
  hearsOfExchanges = false;
  readonly hostWaits: HostWaits;
  readonly #notebook: Notebook;
  readonly #whereabouts: Whereabouts;
  /** How many requests were sent that fit no slot, because a middleware had changed their URL. */
  #strays = 0;

  constructor(notebook: Notebook, whereabouts: Whereabouts) {
    this.#notebook = notebook;
    this.#whereabouts = whereabouts;
    this.hostWaits = new HostWaits(notebook);
  }

  take(request: Request, id: number, slot: number): void {
    const taken = this.#notebook.add({ kind: "taken", request: id, slot });
    this.#whereabouts.slots.set(slot, { id, request, taken, straysBefore: this.#strays });
  }

  askRobots(request: Request, url: string): void {
    const inSlot = this.#whereabouts.findInSlot((one) => one.request === request);
    if (inSlot === undefined) return;
    const address = this.#notebook.addressOf(url);
    // Only a redirect makes one slot ask twice.
    const movedFrom = inSlot.robots && this.#notebook.addressOf(inSlot.robots.url);
    this.#notebook.add({ kind: "robotsAsked", request: inSlot.id, address, movedFrom });
    this.#notebook.endWait(inSlot.robots?.hold);
    const host = this.#notebook.hostOf(request.url);
    inSlot.robots = { url, hold: this.#notebook.beginWait({ cause: "robots", host }) };
    inSlot.status = undefined;
  }

  readRobots(request: Request, crawlDelay: number): void {
    const inSlot = this.#whereabouts.findInSlot((one) => one.request === request);
    // Several requests may have waited for the fetch that one of them made.
    if (inSlot?.robots === undefined) return;
    const { id, status } = inSlot;
    this.#notebook.add({ kind: "robotsRead", request: id, crawlDelay, status });
    this.#notebook.endWait(inSlot.robots.hold);
    inSlot.robots = undefined;
    inSlot.sent = undefined;
    inSlot.status = undefined;
    this.hostWaits.noteCrawlDelay(request.url, crawlDelay);
  }

  send(request: Request, host: HostView): void {
    const isFor = (one: InSlot): boolean => (one.robots ?? one.request).url === request.url;
    const inSlot =
      this.#whereabouts.findInSlot((one) => isFor(one) && one.sent === undefined) ??
      this.#whereabouts.findInSlot(isFor);
    this.hostWaits.noteSent(request.url, host);
    if (inSlot === undefined) {
      this.#strays += 1;
      return;
    }
    inSlot.sent = request;
    if (inSlot.robots === undefined) inSlot.taken.sentAt ??= this.#notebook.now;
  }

  receive(request: Request, response: HttpResponse): void {
    const inSlot = this.#whereabouts.findInSlot((one) => one.sent === request);
    if (inSlot !== undefined) inSlot.status = response.status;
    this.hostWaits.noteReply(request.url, response);
  }

  /** Gives what was in the slot. */
  free(slot: number, outcome: Outcome): InSlot | undefined {
    const inSlot = this.#whereabouts.slots.get(slot);
    if (inSlot === undefined) return undefined;
    this.#whereabouts.slots.delete(slot);
    this.#notebook.add({ ...this.#endingOf(inSlot, outcome), request: inSlot.id });
    this.#notebook.endWait(inSlot.robots?.hold);
    this.hostWaits.noteEnd(inSlot.request.url);
    return inSlot;
  }

  #endingOf(inSlot: InSlot, outcome: Outcome): Ending {
    if (outcome instanceof Error) return this.#failureOf(inSlot, outcome);
    if (outcome instanceof Request) {
      const target = this.#notebook.addressOf(outcome.url);
      return { kind: "redirected", target, status: inSlot.status };
    }
    const mayHaveBeenSent = inSlot.sent !== undefined || this.#strays > inSlot.straysBefore;
    if (mayHaveBeenSent || !this.hearsOfExchanges)
      return { kind: "arrived", status: outcome.status };
    return { kind: "arrived", status: outcome.status, wasNotSent: true };
  }

  #failureOf({ request, sent }: InSlot, error: Error): Ending {
    const hasErrback = request.errback !== undefined;
    if (error instanceof DownloadError && isDisallowed(error)) {
      return { kind: "disallowed", hasErrback };
    }
    const reason = this.#notebook.keep(withoutSecrets(error.message, secretsOf(request, sent)));
    if (!(error instanceof TryLater)) return { kind: "failed", reason, hasErrback };
    const kind = error.again.retries > request.retries ? "retried" : "steppedBack";
    const notBefore = Math.max(this.#notebook.timeOf(error.again.notBefore), this.#notebook.now);
    return { kind, reason, notBefore };
  }
}
