// What a waiting request waits for: at one step, and over the whole of its wait.
import type { Crawl, Try } from "#cli/replay/model/crawl";
import type { Moment } from "#cli/replay/model/moment";
import { duration, type Tone } from "#cli/replay/model/words";
import type { Wait } from "#cli/replay/recording";

/** If several hold at once, the first gets the blame: a slot is no use until the host is ready. */
const CAUSES = [
  "stopping",
  "retryAfter",
  "retry",
  "robots",
  "failing",
  "crawlDelay",
  "delay",
  "host",
  "items",
  "callbacks",
  "pageLimit",
  "slot",
  "turn",
] as const;
export type Cause = (typeof CAUSES)[number];

export interface Reason {
  cause: Cause;
  amount?: number;
}

export interface Stretch extends Reason {
  from: number;
  until: number;
}

/** Each fits after "waits for". */
const WORDS: Record<Cause, { words: string; tone: Tone }> = {
  stopping: { words: "the crawl to close", tone: "plain" },
  retryAfter: { words: "Retry-After", tone: "host" },
  retry: { words: "its retry", tone: "notice" },
  robots: { words: "robots.txt", tone: "host" },
  failing: { words: "a failing host's back-off", tone: "host" },
  crawlDelay: { words: "the Crawl-delay", tone: "host" },
  delay: { words: "the delay", tone: "host" },
  host: { words: "its host to be ready", tone: "host" },
  items: { words: "items to be read (back-pressure)", tone: "notice" },
  callbacks: { words: "callbacks to finish (back-pressure)", tone: "notice" },
  pageLimit: { words: "room under pageLimit (back-pressure)", tone: "notice" },
  slot: { words: "a slot", tone: "plain" },
  turn: { words: "the Engine's next step", tone: "plain" },
};

export function toneOf({ cause }: Reason): Tone {
  return WORDS[cause].tone;
}

export class Waits {
  readonly #crawl: Crawl;
  /** The times during which no slot was free. */
  readonly #full: Stretch[];

  constructor(crawl: Crawl) {
    this.#crawl = crawl;
    this.#full = findFullStretches(crawl);
  }

  inWords({ cause, amount }: Reason): string {
    // We cannot see what else such a queue holds a request back for.
    if (cause === "turn" && this.#crawl.recording.hasOwnQueue) return "the queue to give it out";
    const { words } = WORDS[cause];
    return amount === undefined ? words : `${words} (${duration(amount)})`;
  }

  /** Gives the function that says what a try waits for at this position. */
  at(position: number, { queue, slots }: Moment): (waiting: Try) => Reason {
    const holdOn = this.#holdsAt(position);
    const free = this.#crawl.recording.slots - slots.size;
    const next = new Set<Try>();
    for (const waiting of queue) {
      if (next.size >= free) break;
      if (holdOn(waiting) === undefined) next.add(waiting);
    }
    // Another kind of queue may leave a slot free, however long its line.
    const isUpToQueue = free > 0 && this.#crawl.recording.hasOwnQueue;
    return (waiting) => {
      const hasSlot = isUpToQueue || next.has(waiting);
      return holdOn(waiting) ?? { cause: hasSlot ? "turn" : "slot" };
    };
  }

  /** Gives the function that says what would hold a try back even if a slot were free. */
  #holdsAt(position: number): (waiting: Try) => Reason | undefined {
    const now = this.#crawl.timeAt(position);
    const gravest = new Map<number | undefined, Reason>();
    for (const wait of this.#crawl.recording.waits) {
      if (!isInForce(wait, position, now)) continue;
      gravest.set(wait.host, graver(wait, gravest.get(wait.host)));
    }
    return ({ host, notBefore }) => {
      const ofItsOwn = notBefore !== undefined && now < notBefore.time ? notBefore : undefined;
      const holds: (Reason | undefined)[] = [ofItsOwn, gravest.get(host), gravest.get(undefined)];
      const inForce = holds.filter((hold) => hold !== undefined);
      return inForce.length === 0 ? undefined : inForce.reduce(graver);
    };
  }

  /** The stretch of a try's wait between two times, cut up by what it waited for. */
  between({ host, notBefore }: Try, from: number, until: number): Stretch[] {
    const candidates: Stretch[] = [{ cause: "turn", from, until }];
    const consider = ({ cause, amount }: Reason, start: number, end = Infinity): void => {
      if (start >= until || end <= from) return;
      candidates.push({ cause, amount, from: Math.max(start, from), until: Math.min(end, until) });
    };
    if (notBefore !== undefined) consider(notBefore, from, notBefore.time);
    if (this.#crawl.recording.hasOwnQueue) {
      for (const full of this.#full) consider(full, full.from, full.until);
    } else {
      // A slot that was free for a moment before that went to a request further ahead.
      const lastFull = this.#full.findLast((full) => full.from < until);
      if (lastFull !== undefined) consider(lastFull, from, lastFull.until);
    }
    for (const wait of this.#crawl.recording.waits) {
      if (wait.host === undefined || wait.host === host) consider(wait, wait.from, wait.until);
    }
    return flatten(candidates);
  }
}

/** How long went on each cause, the longest first. */
export function totalsOf(stretches: Stretch[]): { cause: Cause; time: number }[] {
  const times = new Map<Cause, number>();
  for (const { cause, from, until } of stretches) {
    times.set(cause, (times.get(cause) ?? 0) + until - from);
  }
  const totals = Array.from(times, ([cause, time]) => ({ cause, time }));
  return totals.sort((one, other) => other.time - one.time);
}

/** Many steps share a time, so a wait that something ended goes by position. */
function isInForce(wait: Wait, position: number, now: number): boolean {
  if (position < wait.began) return false;
  if (wait.ended !== undefined) return position < wait.ended;
  return now < (wait.until ?? Infinity);
}

function graver<One extends Reason>(one: One, other: One | undefined): One {
  if (other === undefined) return one;
  return CAUSES.indexOf(other.cause) < CAUSES.indexOf(one.cause) ? other : one;
}

/** Turns stretches that overlap into ones that follow each other, each with its gravest cause. */
function flatten(stretches: Stretch[]): Stretch[] {
  const edges = stretches.flatMap((stretch) => [
    { time: stretch.from, stretch, isStart: true },
    { time: stretch.until, stretch, isStart: false },
  ]);
  edges.sort((one, other) => one.time - other.time);
  const open = new Set<Stretch>();
  const flat: Stretch[] = [];
  let from = 0;
  for (const { time, stretch, isStart } of edges) {
    if (open.size > 0 && time > from) flat.push({ ...[...open].reduce(graver), from, until: time });
    from = time;
    if (isStart) open.add(stretch);
    else open.delete(stretch);
  }
  return flat;
}

function findFullStretches(crawl: Crawl): Stretch[] {
  const changes = new Int8Array(crawl.length + 1);
  for (const { taken, freed } of crawl.tries) {
    if (taken <= crawl.length) changes[taken] = 1;
    if (freed <= crawl.length) changes[freed] = -1;
  }
  const stretches: Stretch[] = [];
  let busy = 0;
  for (const [position, change] of changes.entries()) {
    const last = stretches.at(-1);
    if (change < 0 && last?.until === Infinity) last.until = crawl.timeAt(position);
    busy += change;
    if (change > 0 && busy === crawl.recording.slots) {
      stretches.push({ cause: "slot", from: crawl.timeAt(position), until: Infinity });
    }
  }
  return stretches;
}
