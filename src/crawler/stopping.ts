// How a crawl ends early. Downloads end at once. Callbacks and pipelines get a little time to hand
// over what they have, and then comes the cut-off.
import type { Middleware } from "#download/chain";
import type { Engine } from "#engine/engine";
import { Request, type Item } from "#http";
import { Deferred, sleep, type Reactor } from "#loop";
import { DropItem, type Pipeline } from "#scrape/pipeline";
import type { Outputs } from "#scrape/spider-middleware";

/** From `stop()` to the cut-off, in ms. */
const GRACE = 500;
/** After the cut-off, a callback's list is read for this many real ms, to count its lost items. */
const TIME_TO_COUNT = 300;
const OUTPUTS_PER_TURN = 1000;

/** Drops an item that the cut-off kept from passing the pipelines. */
export class CutOff extends DropItem {}

export class Stopping {
  /** Fires at the cut-off. */
  readonly graceEnded = new Deferred();
  readonly #reactor: Reactor;
  #isStopping = false;
  /** When the cut-off came, in real time. Undefined until then. */
  #cutOffAt: number | undefined;
  /** For each item that is inside a pipeline now, the function that gives it up. */
  readonly #heldItems = new Set<(error: Error) => void>();

  constructor(reactor: Reactor) {
    this.#reactor = reactor;
    reactor.onStop.add(() => this.#cutOff());
  }

  /** Stops the Engine, and closes it by force if a callback outlasts the grace. */
  async stop(engine: Engine): Promise<void> {
    if (this.#isStopping) return;
    this.#isStopping = true;
    engine.stop();
    await sleep(this.#reactor, GRACE);
    this.#cutOff();
    // Wait exactly one turn, so that the dropped items are counted. A second turn would let their
    // jobs end, and the queue would be told that half-scraped pages were done.
    await sleep(this.#reactor, 0);
    for (const { label } of engine.slots.jobs) {
      engine.parts.events?.report("warning", `Stopped waiting for ${label}`);
    }
    engine.slots.close();
  }

  /** The innermost middleware. It keeps a request that slept in the throttle from being sent. */
  readonly refuseToSend: Middleware = async (request, next) => {
    if (this.#isStopping || this.#reactor.isStopped) throw new Error("The crawl stopped");
    return next(request);
  };

  /** The same pipeline, except that the cut-off drops its item, and it never starts after that. */
  guardPipeline(pipeline: Pipeline): Pipeline {
    return (item) => {
      if (this.#cutOffAt !== undefined) throw new CutOff();
      const result = pipeline(item);
      // An item that comes straight back is not held, so there is nothing to give up.
      return isPromiseLike(result) ? this.#unlessCutOff(result) : result;
    };
  }

  /**
   * A spider middleware. After the cut-off it stops reading a generator, whose later items do not
   * exist yet. It keeps reading a list, to count each remaining item as dropped.
   */
  async *guardOutputs(outputs: Outputs, isGenerator: boolean, dropItem: () => void): Outputs {
    let count = 0;
    for await (const output of outputs) {
      const isLost = this.#cutOffAt !== undefined && !(output instanceof Request);
      if (isLost) dropItem();
      else yield output;

      count += 1;
      if (this.#cutOffAt === undefined && count % OUTPUTS_PER_TURN === 0) {
        // An endless generator runs on promises alone, and would never let a timer or a socket in.
        await sleep(this.#reactor, 0);
      }
      // The cut-off may have come during that pause.
      if (this.#cutOffAt !== undefined) {
        const isOutOfTime = performance.now() > this.#cutOffAt + TIME_TO_COUNT;
        if (isGenerator || isOutOfTime) return;
      }
    }
  }

  async #unlessCutOff(result: PromiseLike<Item>): Promise<Item> {
    let giveUp = (_error: Error): void => {};
    try {
      return await new Promise<Item>((resolve, reject) => {
        giveUp = reject;
        this.#heldItems.add(giveUp);
        Promise.resolve(result).then(resolve, reject);
      });
    } finally {
      this.#heldItems.delete(giveUp);
    }
  }

  #cutOff(): void {
    this.#cutOffAt ??= performance.now();
    for (const giveUp of this.#heldItems) giveUp(new CutOff());
    if (!this.graceEnded.called) this.graceEnded.callback();
  }
}

function isPromiseLike(result: Item | PromiseLike<Item>): result is PromiseLike<Item> {
  // A pipeline that forgot its `return` gives undefined, which the Scraper reports.
  return typeof result?.then === "function";
}
