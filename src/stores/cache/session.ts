import type { Request } from "#http";
import type { Recording, Step } from "#stores/cache/recording";

/** What one run asks one site, and the recordings that it still follows in doing so. */
export class Session {
  /** This run's own recording. */
  readonly steps: Step[] = [];
  readonly leftOver: Step[] = [];
  hasNewPage = false;
  readonly #timesAsked = new Map<string, number>();
  /** By key, the steps whose request is to come again, after a wait or a failure. */
  readonly #expected = new Map<string, Step[]>();
  /** What to call when its turn comes, for each step that waits, by the step's name. */
  readonly #waiting = new Map<string, () => void>();
  #stepsAtLastReply = 0;
  #lastAnswered: Step | undefined;

  /** Several recordings may share a beginning, as those of two users do. The newest comes first. */
  constructor(public followed: Recording[]) {}

  /** Adds a step for the request. A recording that disagrees is followed no further. */
  ask(key: string, request: Request): Step {
    const times = this.#timesAsked.get(key) ?? 0;
    this.#timesAsked.set(key, times + 1);
    const name = `${key} ${times}`;
    const position = this.steps.length;
    const step = { name, position, givenBy: givenByOf(request), turn: this.#stepsAtLastReply };
    this.steps.push(step);
    this.#followOnly((recording) => recording.noteAsked(step, addressOf(request)));
    return step;
  }

  noteLeftOver(request: Request): void {
    const name = addressOf(request);
    const position = this.steps.length;
    this.leftOver.push({ name, position, givenBy: givenByOf(request), turn: 0 });
  }

  expectAgain(key: string, step: Step): void {
    const steps = this.#expected.get(key) ?? [];
    steps.push(step);
    this.#expected.set(key, steps);
  }

  takeExpected(key: string): Step | undefined {
    return this.#expected.get(key)?.shift();
  }

  /** If it is the step's turn in every recording, gives it their entry, and returns true. */
  takeTurn(step: Step): boolean {
    if (!this.followed.every((recording) => recording.isTurnOf(step.name))) return false;
    for (const recording of this.followed) {
      step.entryName ??= recording.byName.get(step.name)?.entryName;
    }
    return true;
  }

  /** For a request that cannot wait. It leaves the recordings in which it would have to. */
  makeWayFor(step: Step): void {
    this.#followOnly((recording) => recording.isTurnOf(step.name));
  }

  waitForTurn(step: Step, onTurn: () => void): void {
    const tryTurn = (): void => {
      if (!this.takeTurn(step)) return;
      this.#waiting.delete(step.name);
      onTurn();
    };
    this.#waiting.set(step.name, tryTurn);
    tryTurn();
  }

  /** The order of the replies decides which link to a page wins, and where a limit falls. */
  noteAnswered(step: Step): void {
    step.after = this.#lastAnswered?.name;
    this.#lastAnswered = step;
  }

  end(step: Step, outcome: string): void {
    step.outcome = outcome;
    // A request that was asked while this one was under way may have reached the site first.
    if (step.entryName !== undefined) step.turn = this.steps.length;
    this.#stepsAtLastReply = this.steps.length;
    this.#followOnly((recording) => recording.noteEnded(step));
    for (const recording of this.followed) {
      const next = recording.stepAfter(step.name);
      if (next !== undefined) this.#waiting.get(next.name)?.();
    }
  }

  /** The crawl has nothing else to ask, so it has left out what the waiting steps wait for. */
  giveUp(): void {
    if (this.#waiting.size === 0) return;
    const names = [...this.#waiting.keys()];
    const open = this.followed.filter((one) => names.some((name) => one.isTurnOf(name)));
    // If each of them could go on, they disagree on which step comes next. The oldest gives way.
    if (open.length === this.followed.length) open.pop();
    this.#followOnly((recording) => open.includes(recording));
  }

  /** Keeps the recordings that pass the test, and calls the steps whose turn has now come. */
  #followOnly(agrees: (recording: Recording) => boolean): void {
    const countBefore = this.followed.length;
    this.followed = this.followed.filter(agrees);
    const due = this.followed.flatMap((recording) => [...recording.advance()]);
    const names = this.followed.length < countBefore ? [...this.#waiting.keys()] : due;
    for (const name of names) this.#waiting.get(name)?.();
  }
}

/** All that is known of a request that has not yet passed the middlewares. */
function addressOf({ method, url }: Request): string {
  return `${method} ${url}`;
}

/** The URL of the page or the redirect that gave this request. A start request has none. */
export function parentUrlOf({ redirects, referer }: Request): string | undefined {
  return redirects.at(-1)?.url ?? referer;
}

/** The host counts too, since the queue keeps the order only within a host. */
function givenByOf(request: Request): string {
  const { host } = new URL(request.url);
  return `${host} ${parentUrlOf(request) ?? ""}`;
}
