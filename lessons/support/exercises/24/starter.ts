// A field will do in place of the getter.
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

/** Whether, at the moment of the census, nothing was left that could give a page or a request. */
export function isOver(census: Census): boolean {
  throw new Error("TODO: write isOver");
}

/** Keeps an eye on a crawl that several workers share, and says when this one may close. */
export class Lookout {
  constructor(parts: LookoutParts) {
    throw new Error("TODO: write the constructor");
  }

  /** True only while we know that nothing is left for any worker. */
  get mayClose(): boolean {
    throw new Error("TODO: write mayClose");
  }

  /** Takes a census now, and goes on taking them until `stop()`. */
  start(): void {
    throw new Error("TODO: write start");
  }

  /** From now on it takes no census, and calls neither `wake` nor `onError`. */
  stop(): void {
    throw new Error("TODO: write stop");
  }

  /** This worker has something on its way to Redis. Gives the function to call when it is there. */
  noteWrite(): () => void {
    throw new Error("TODO: write noteWrite");
  }
}
