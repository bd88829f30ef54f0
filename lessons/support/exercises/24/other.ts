import { sleep, toError, type Reactor } from "#loop";

export const CENSUS_INTERVAL = 200;

export interface Census {
  waiting: number;
  held: number;
  isSeeded: boolean;
}

export interface LookoutParts {
  reactor: Reactor;
  takeCensus(): Promise<Census>;
  wake(): void;
  onError(error: Error): void;
}

export function isOver({ waiting, held, isSeeded }: Census): boolean {
  return isSeeded && waiting + held === 0;
}

/** Counts writes begun and ended. A census holds if every write had ended before it was asked for. */
export class Lookout {
  readonly #parts: LookoutParts;
  #begun = 0;
  #ended = 0;
  /** How many writes the last census had seen, if it said that all was over. */
  #overAfter: number | undefined;
  #isRunning = false;

  constructor(parts: LookoutParts) {
    this.#parts = parts;
  }

  get mayClose(): boolean {
    return this.#overAfter === this.#begun;
  }

  start(): void {
    this.#isRunning = true;
    void this.#loop();
  }

  stop(): void {
    this.#isRunning = false;
  }

  noteWrite(): () => void {
    this.#begun += 1;
    return () => {
      this.#ended += 1;
    };
  }

  async #loop(): Promise<void> {
    while (this.#isRunning) {
      const writesSeen = this.#ended;
      try {
        const census = await this.#parts.takeCensus();
        this.#overAfter = isOver(census) ? writesSeen : undefined;
      } catch (thrown) {
        this.#overAfter = undefined;
        if (this.#isRunning) this.#parts.onError(toError(thrown));
      }
      if (this.#isRunning && this.mayClose) this.#parts.wake();
      await sleep(this.#parts.reactor, CENSUS_INTERVAL);
    }
  }
}
