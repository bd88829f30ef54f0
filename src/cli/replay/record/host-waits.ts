import type { Notebook } from "#cli/replay/record/notebook";
import type { HostCause, Wait } from "#cli/replay/recording";
import { retryAfter } from "#download/middleware/throttle";
import type { HostView } from "#engine/events";
import type { HttpResponse } from "#http";

/** The host reads the clock a moment apart from us. Less than this many ms is only that. */
const SAME_MOMENT = 50;

interface Watched {
  index: number;
  view: HostView;
  lastSent: number;
  crawlDelay: number;
  gap?: Wait;
  /** When the last of its pauses ends. */
  pausedUntil: number;
}

/** Notes for how long each host may be sent nothing, and why. */
export class HostWaits {
  /** The setting. */
  delay = 0;
  readonly #notebook: Notebook;
  readonly #hosts = new Map<number, Watched>();

  constructor(notebook: Notebook) {
    this.#notebook = notebook;
  }

  noteSent(url: string, view: HostView): void {
    const index = this.#notebook.hostOf(url);
    const host = this.#hosts.get(index) ?? {
      index,
      view,
      lastSent: 0,
      crawlDelay: 0,
      pausedUntil: 0,
    };
    this.#hosts.set(index, host);
    this.#notebook.endWait(host.gap);
    host.gap = undefined;
    host.lastSent = this.#notebook.now;
    this.#noteGap(host);
  }

  noteReply(url: string, response: HttpResponse): void {
    const amount = retryAfter(response);
    if (amount === 0) return;
    const host = this.#hosts.get(this.#notebook.hostOf(url));
    if (host === undefined) return;
    const wait = this.#pause(host, "retryAfter", this.#notebook.now + amount, amount);
    // The step that tells of this reply is still to come.
    wait.began += 1;
  }

  noteCrawlDelay(url: string, crawlDelay: number): void {
    const host = this.#hosts.get(this.#notebook.hostOf(url));
    if (host === undefined) return;
    host.crawlDelay = Math.max(host.crawlDelay, crawlDelay);
    this.#noteGap(host);
  }

  /** The end of a download may have widened or narrowed the gap, or paused the host. */
  noteEnd(url: string): void {
    const host = this.#hosts.get(this.#notebook.hostOf(url));
    if (host === undefined) return;
    this.#noteGap(host);
    const readyAt = this.#notebook.timeOf(host.view.readyAt);
    const explainedUntil = Math.max(this.#notebook.now, host.gap?.until ?? 0, host.pausedUntil);
    if (readyAt > explainedUntil + SAME_MOMENT) this.#pause(host, "host", readyAt);
  }

  #noteGap(host: Watched): void {
    const amount = host.view.gap;
    if (amount === host.gap?.amount) return;
    this.#notebook.endWait(host.gap);
    host.gap = undefined;
    const until = host.lastSent + amount;
    if (until <= this.#notebook.now) return;
    const cause = this.#causeOfGap(host, amount);
    host.gap = this.#notebook.beginWait({ cause, host: host.index, amount, until });
  }

  #causeOfGap(host: Watched, gap: number): HostCause {
    if (gap <= this.delay) return "delay";
    return gap <= host.crawlDelay ? "crawlDelay" : "failing";
  }

  #pause(host: Watched, cause: HostCause, until: number, amount?: number): Wait {
    host.pausedUntil = Math.max(host.pausedUntil, until);
    return this.#notebook.beginWait({ cause, host: host.index, amount, until });
  }
}
