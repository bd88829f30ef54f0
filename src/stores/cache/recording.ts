// The value of a site's cookie cannot say who we are. Many sites set a new one in every reply, and
// a login may leave the old one in place. What makes us somebody is what we have asked the site,
// and any request may have been a login. So a run writes them all down, in order, as a recording.
import groupBy from "es-toolkit/compat/groupBy";

/** The outcome of a step whose reply is on disk. */
export const KEPT = "kept";

/** One request in a recording. */
export interface Step {
  /** Its key, and how often the run had asked for that. If it never left the queue, its address. */
  name: string;
  position: number;
  /** Equal for the requests that one page gave. */
  givenBy: string;
  /** How many of the steps, counted from the first, the site may have seen before this one. */
  turn: number;
  /** The name of the step whose reply the spider got just before this one's. */
  after?: string;
  /** KEPT, or else how it ended. There is none if the run stopped first. */
  outcome?: string;
  entryName?: string;
}

/** The recording of an earlier run, and how far this run has followed it. */
export class Recording {
  readonly file: string;
  readonly byName: Map<string, Step>;
  readonly hasPersonalPages: boolean;
  readonly #steps: Step[];
  readonly #byTurn: Record<number, Step[]>;
  readonly #byAfter: Map<string | undefined, Step>;
  /** For each page, the position of the last of its requests that this run has asked. */
  readonly #lastPositions = new Map<string, number>();
  /** The steps that this run has asked. One that must be sent counts once it has ended as before. */
  readonly #taken = new Set<string>();
  readonly #ended = new Set<string>();
  /** This many steps, counted from the first, have all been taken. */
  #reached = 0;

  constructor(file: string, steps: Step[]) {
    this.file = file;
    this.byName = new Map(steps.map((step) => [step.name, step]));
    // A public entry has the name of its step.
    this.hasPersonalPages = steps.some(({ name, entryName = name }) => entryName !== name);
    this.#steps = steps;
    this.#byTurn = groupBy(steps, (step) => step.turn);
    this.#byAfter = new Map(steps.map((step) => [step.after, step]));
  }

  get isAtEnd(): boolean {
    return this.#steps[this.#reached]?.outcome === undefined;
  }

  /** False if the recording lacks the request, or if its page gave its requests in another order. */
  noteAsked({ name, givenBy }: Step, address: string): boolean {
    const recorded = this.byName.get(name) ?? this.byName.get(address);
    if (recorded === undefined) return false;
    if (recorded.outcome === KEPT || recorded.outcome === undefined) this.#taken.add(name);
    // When two pages link to a third, either may be the one that gives it.
    if (givenBy !== recorded.givenBy) return true;
    const lastPosition = this.#lastPositions.get(givenBy) ?? 0;
    this.#lastPositions.set(givenBy, recorded.position);
    return recorded.position >= lastPosition;
  }

  /** False if the step ended in another way than it did then. */
  noteEnded({ name, outcome }: Step): boolean {
    this.#taken.add(name);
    this.#ended.add(name);
    return this.byName.get(name)?.outcome === outcome;
  }

  /** The turn of a request that the earlier run never finished does not come. */
  isTurnOf(name: string): boolean {
    const step = this.byName.get(name);
    if (step?.outcome === undefined || step.turn > this.#reached) return false;
    return step.after === undefined || this.#ended.has(step.after);
  }

  /** The step whose reply came next after this one's. */
  stepAfter(name: string): Step | undefined {
    return this.#byAfter.get(name);
  }

  /** Moves past the steps that have been taken. Gives the names of those whose turn this brings. */
  *advance(): Generator<string> {
    for (;;) {
      const next = this.#steps[this.#reached];
      if (next === undefined || !this.#taken.has(next.name)) return;
      this.#reached += 1;
      for (const step of this.#byTurn[this.#reached] ?? []) yield step.name;
    }
  }
}
