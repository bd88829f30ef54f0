// When a worker may close. That it has nothing to do proves little: a page that another worker
// holds may give a thousand links, or come back to the queue because that worker has died.
import { toError, type Reactor, type Timer } from "#loop";

/** From the end of one census to the start of the next, in ms. */
export const CENSUS_INTERVAL = 200;

/** The whole crawl, as Redis saw it at one moment. */
export interface Census {
  /** Requests that no worker has taken yet, retries included. */
  waiting: number;
  /** Requests that some worker, alive or dead, has taken and not acknowledged. */
  held: number;
  /** True once every start request has been put in. */
  isSeeded: boolean;
}

export interface LookoutParts {
  reactor: Reactor;
  /** Asks Redis. The answer tells of some moment between the call and its end. */
  takeCensus(): Promise<Census>;
  /** Makes the Engine look at `mayClose`. */
  wake(): void;
  onError(error: Error): void;
}

/** Keeps an eye on a crawl that several workers share, and says when this one may close. */
export class Lookout {
  /** True only while we know that nothing is left for any worker. */
  mayClose = false;
  readonly #parts: LookoutParts;
  #writesUnderWay = 0;
  /** Whether the census that is under way may have missed a write of ours. */
  #isCensusStale = false;
  #timer: Timer | undefined;
  #isStopped = false;

  constructor(parts: LookoutParts) {
    this.#parts = parts;
  }

  /** Takes a census now, and goes on taking them until `stop()`. */
  start(): void {
    void this.#look();
  }

  /** From now on it takes no census, and calls neither `wake` nor `onError`. */
  stop(): void {
    this.#isStopped = true;
    this.#timer?.cancel();
  }

  /** This worker has something on its way to Redis. Gives the function to call when it is there. */
  noteWrite(): () => void {
    this.mayClose = false;
    this.#isCensusStale = true;
    this.#writesUnderWay += 1;
    return () => {
      this.#writesUnderWay -= 1;
    };
  }

  async #look(): Promise<void> {
    this.#isCensusStale = this.#writesUnderWay > 0;
    const census = await this.#tryCensus();
    if (this.#isStopped) return;
    this.mayClose = census !== undefined && isOver(census) && !this.#isCensusStale;
    if (this.mayClose) this.#parts.wake();
    this.#timer = this.#parts.reactor.callLater(CENSUS_INTERVAL, () => this.start());
  }

  /** Undefined if Redis gave no answer, which is not the same as an answer of "nothing left". */
  async #tryCensus(): Promise<Census | undefined> {
    try {
      return await this.#parts.takeCensus();
    } catch (thrown) {
      if (!this.#isStopped) this.#parts.onError(toError(thrown));
      return undefined;
    }
  }
}

/** A request can come from three places: the queue, a page that is held, and the start requests. */
export function isOver(census: Census): boolean {
  if (census.waiting > 0) return false;
  if (census.held > 0) return false;
  return census.isSeeded;
}
