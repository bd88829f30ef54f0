// How far this run of the crawl has come. Its times are ticks: a count of the events so far.
import { randomUUID } from "node:crypto";
import { TryLater } from "#download/errors";
import type { Events } from "#engine/events";
import { Request, withoutFragment } from "#http";
import type { Hit } from "#stores/cache/hit";

/** One request that was answered, in this run or an earlier one. */
export interface Step {
  /** The same in every run that makes this request by the same route. */
  id: string;
  /** The run that downloaded it, and the tick at which that run asked. */
  run: string;
  askedAt: number;
  /** Whether the site may know us by it: it carried or set cookies, or it sent something. */
  isPersonal: boolean;
}

/** A step that this run has taken, and the name of its entry on disk if it has one. */
export interface Answer {
  step: Step;
  entryName?: string;
  /** The last Hit on the route to here, which may be this step itself. */
  lastHit?: Hit;
}

export interface Scheduling {
  at: number;
  /** Every request that had been given a slot before this tick was over and done with. */
  allDoneBefore: number;
}

export class Progress {
  readonly run = randomUUID();
  tick = 0;
  readonly #schedulings = new Map<string, Scheduling>();
  readonly #askedUrls = new Set<string>();
  readonly #askedKeys = new Set<string>();
  /** The latest answer for each URL. */
  readonly #answers = new Map<string, Answer>();
  /** When each step's callback ended, by the step's id. */
  readonly #ends = new Map<string, number>();
  /** When each request that is in a slot or a callback took its slot. The oldest comes first. */
  readonly #underWay = new Map<Request, number>();

  constructor(events: Events) {
    events.on("scheduled", (request) => this.#noteScheduled(request));
    events.on("slotTaken", (request) => this.#underWay.set(request, this.nextTick()));
    events.on("slotFreed", (request, _slot, outcome) => {
      if (outcome instanceof Request) this.#noteEnd(request);
      if (outcome instanceof TryLater) this.#underWay.delete(request);
    });
    events.on("scraped", (request) => this.#noteEnd(request));
  }

  noteAsked(url: string, key: string): void {
    this.#askedUrls.add(withoutFragment(url));
    this.#askedKeys.add(key);
  }

  noteAnswer(url: string, answer: Answer): void {
    this.#answers.set(withoutFragment(url), answer);
  }

  hasAskedUrl(url: string): boolean {
    return this.#askedUrls.has(withoutFragment(url));
  }

  hasAskedKey(key: string): boolean {
    return this.#askedKeys.has(key);
  }

  schedulingOf(url: string): Scheduling | undefined {
    return this.#schedulings.get(withoutFragment(url));
  }

  /** The page or the redirect that gave this request. A start request has none. */
  parentOf(request: Request): Answer | undefined {
    const url = request.redirects.at(-1)?.url ?? request.referer;
    return url === undefined ? undefined : this.#answers.get(withoutFragment(url));
  }

  /** From when the step can give no more requests. Infinity if that is still to come. */
  endOf(stepId: string): number {
    return this.#ends.get(stepId) ?? Infinity;
  }

  #noteScheduled({ url }: Request): void {
    const at = this.nextTick();
    const [oldestUnderWay = at] = this.#underWay.values();
    this.#schedulings.set(withoutFragment(url), { at, allDoneBefore: oldestUnderWay });
  }

  #noteEnd(request: Request): void {
    this.#underWay.delete(request);
    const answer = this.#answers.get(withoutFragment(request.url));
    if (answer !== undefined) this.#ends.set(answer.step.id, this.nextTick());
  }

  nextTick(): number {
    this.tick += 1;
    return this.tick;
  }
}
