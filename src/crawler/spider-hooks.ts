// Calls a spider's `opened()` and `closed(reason)`. The Reactor runs during both, so they may sleep.
import type { Crawl } from "#crawler/crawl";
import type { Engine } from "#engine/engine";
import { Deferred, deferWork, toError } from "#loop";
import { createLog } from "#observers/log";
import type { EndReason } from "#spiders";

/** The crawl itself was whole, but `closed()` threw. What it threw is the `cause`. */
export class ClosedError extends Error {
  constructor(override readonly cause: Error) {
    super(`closed() failed: ${cause.message}`);
  }
}

export class SpiderHooks {
  /** The hook that is being waited for, if one is. */
  pending: "opened()" | "closed()" | undefined;
  /** True if a stop came during `opened()`. The spider may then be only half ready. */
  wasStoppedWhileOpening = false;
  closedError: ClosedError | undefined;
  readonly #crawl: Crawl;
  readonly #engine: Engine;
  #closing: Promise<void> | undefined;

  constructor(crawl: Crawl, engine: Engine) {
    this.#crawl = crawl;
    this.#engine = engine;
  }

  /** Fires when `opened()` has ended or a stop has given up on it, and at once if there is none. */
  open(): Deferred {
    const { spider, settings } = this.#crawl;
    const engine = this.#engine;
    const opening = new Deferred();
    if (typeof spider.opened !== "function") {
      opening.callback();
      return opening;
    }

    this.pending = "opened()";
    // As a job, it gets the same grace after a stop as a callback does.
    const endJob = engine.slots.keepOpen("opened()");
    const finish = (error?: Error): void => {
      if (opening.called) return;
      this.pending = undefined;
      this.wasStoppedWhileOpening = engine.stopReason !== undefined;
      endJob();
      if (error) opening.errback(error);
      else opening.callback();
    };
    const working = deferWork(settings.reactor, () => spider.opened?.());
    working.addCallbacks(() => finish(), finish);
    engine.slots.closed.addCallback(() => finish());
    return opening;
  }

  /** Calls `closed()` once, however often it is asked. A throw is kept in `closedError`. */
  close(reason: EndReason): Promise<void> | undefined {
    if (typeof this.#crawl.spider.closed !== "function") return undefined;
    this.#closing ??= this.#callClosed(reason);
    return this.#closing;
  }

  async #callClosed(reason: EndReason): Promise<void> {
    await this.#waitForReader();
    this.pending = "closed()";
    try {
      await this.#crawl.spider.closed?.(reason);
    } catch (thrown) {
      const error = new ClosedError(toError(thrown));
      this.closedError = error;
      // A crawl that has failed rejects with its first error, so only the log can tell of this one.
      if (reason === "failed") createLog(this.#crawl.settings)("error", error.message, error.cause);
    }
  }

  /** The loop that reads `items()` may still need what `closed()` is about to close. */
  async #waitForReader(): Promise<void> {
    const { items, stopping } = this.#crawl;
    if (!items.hasReader) return;
    items.end();
    await Promise.race([items.readerLeft, stopping.graceEnded]);
  }
}
