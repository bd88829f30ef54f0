// The Engine cannot wait for Redis, so what it tells the queue is sent on from here. Changes reach
// Redis in the order given. That is what puts a page's links there before its acknowledgement.
import { Scheduler } from "#queue/scheduler";
import type { Ledger } from "#stores/redis/ledger";
import type { Change, Verdict } from "#stores/redis/messages";

/** Redis serves nobody else during a script, so a batch is kept short. */
const LARGEST_BATCH = 500;

type Listener = (verdict: Verdict) => void;

interface Letter {
  change: Change;
  onWritten: Listener[];
}

export interface OutboxParts {
  ledger: Ledger;
  /** Called when sending begins. Gives the function to call when all has been sent. */
  onBusy(): () => void;
}

export class Outbox {
  readonly #parts: OutboxParts;
  readonly #letters = new Scheduler<Letter>();
  #last: Letter | undefined;
  #sending: Promise<void> | undefined;
  #hasFailed = false;

  constructor(parts: OutboxParts) {
    this.#parts = parts;
  }

  send(change: Change, onWritten: Listener = () => {}): void {
    if (this.#hasFailed) return;
    this.#last = { change, onWritten: [onWritten] };
    this.#letters.enqueue(this.#last);
    this.#sending ??= this.#sendAll();
  }

  /** Resolves when every change so far is in Redis, or never will be. */
  async flush(): Promise<void> {
    if (this.#sending === undefined) return;
    const written = new Promise((resolve) => this.#last?.onWritten.push(resolve));
    await Promise.race([written, this.#sending]);
  }

  async #sendAll(): Promise<void> {
    const onIdle = this.#parts.onBusy();
    try {
      // The rest of the page's links get a moment to join the batch.
      await new Promise(setImmediate);
      while (this.#letters.size > 0) await this.#sendBatch();
    } catch {
      // The ledger has reported it. No more is sent, or an acknowledgement could pass a lost link.
      this.#hasFailed = true;
    }
    this.#sending = undefined;
    onIdle();
  }

  async #sendBatch(): Promise<void> {
    const batch: Letter[] = [];
    while (batch.length < LARGEST_BATCH) {
      const letter = this.#letters.next();
      if (letter === undefined) break;
      batch.push(letter);
    }
    const verdicts = await this.#parts.ledger.write(batch.map((letter) => letter.change));
    for (const [index, verdict] of verdicts.entries()) {
      for (const listener of batch[index]?.onWritten ?? []) listener(verdict);
    }
  }
}
