import { asRecorded, clip } from "#cli/replay/clip";
import { withoutPasswords } from "#cli/replay/record/secrets";
import type { Happening, Recording, Repeat, RequestFacts, Wait } from "#cli/replay/recording";
import { detach } from "#html/detach";
import type { Clock } from "#loop";

/** A recording ends at the first of these that it reaches. They bound its memory and its file. */
export const LIMITS = { steps: 250_000, links: 250_000, waits: 250_000, characters: 10_000_000 };
export type Limits = typeof LIMITS;

/** Past this many steps, one page's items, or its links dropped for one cause, share a step. */
const DETAILED_STEPS = 5000;
const MOST_SHARED_STEPS = 1000;
const LONGEST_MESSAGE = 500;
/** Control characters other than white space, and those that would turn a sentence back to front. */
const HIDDEN = /(?!\s)[\p{Cc}\p{Bidi_Control}]/gu;

/** Holds a recording while it is written, and knows when it is full. */
export class Notebook {
  readonly recording: Recording;
  readonly #clock: Clock;
  readonly #limits: Limits;
  readonly #began: number;
  readonly #addresses = new Map<string, number>();
  readonly #hosts = new Map<string, number>();
  /** The recent steps that repeats may share, by their page and sort. */
  readonly #sharedSteps = new Map<string, { count: number }>();
  #characters = 0;

  constructor(clock: Clock, slots: number, limits: Limits) {
    this.#clock = clock;
    this.#limits = limits;
    this.#began = clock.now();
    this.recording = {
      // JSON has no Infinity.
      slots: Math.min(slots, Number.MAX_SAFE_INTEGER),
      hasOwnQueue: false,
      rules: [],
      urls: [],
      hosts: [],
      requests: [],
      steps: [],
      waits: [],
      sightings: [],
      totals: { pages: 0, items: 0, time: 0 },
    };
  }

  get position(): number {
    return this.recording.steps.length;
  }

  get now(): number {
    return this.timeOf(this.#clock.now());
  }

  /** The limit that has been reached, in words, or undefined while there is room. */
  get limitReached(): string | undefined {
    const { steps, links, waits, characters } = this.#limits;
    if (this.recording.steps.length >= steps) return inWords(steps, "steps");
    if (this.recording.sightings.length >= links) return inWords(links, "links");
    if (this.recording.waits.length >= waits) return inWords(waits, "waits");
    if (this.#characters >= characters) return inWords(characters, "characters of text");
    return undefined;
  }

  /** Turns a time on the Reactor's clock into one of the recording, to a tenth of a ms. */
  timeOf(clockTime: number): number {
    return Math.round((clockTime - this.#began) * 10) / 10;
  }

  add<Given extends Happening>(happening: Given, time = this.now): Given & { time: number } {
    const step = Object.assign(happening, { time });
    this.recording.steps.push(step);
    return step;
  }

  /** Adds a step, or in a long crawl counts it with the page's earlier one of the same `sort`. */
  addRepeat(page: number | undefined, sort: string, describe: () => Repeat): void {
    const key = `${page} ${sort}`;
    const shared = this.#sharedSteps.get(key);
    if (shared !== undefined && this.position > DETAILED_STEPS) {
      shared.count += 1;
      return;
    }
    if (this.#sharedSteps.size >= MOST_SHARED_STEPS) this.#sharedSteps.clear();
    this.#sharedSteps.set(key, this.add(Object.assign(describe(), { count: 1 })));
  }

  /** Adds the last step, and lets go of what only further ones would need. */
  cut(limit: string): void {
    this.add({ kind: "cut", limit });
    this.#addresses.clear();
    this.#hosts.clear();
  }

  addRequest(facts: RequestFacts): number {
    return this.recording.requests.push(facts) - 1;
  }

  beginWait(facts: Omit<Wait, "from" | "began">): Wait {
    const wait = { ...facts, from: this.now, began: this.position };
    this.recording.waits.push(wait);
    return wait;
  }

  /** Ends the wait now, unless it is over already. */
  endWait(wait: Wait | undefined): void {
    const { now } = this;
    if (wait === undefined || (wait.until ?? Infinity) <= now) return;
    wait.until = now;
    wait.ended = this.position;
  }

  /** The URL's index, which it is given if it is new. */
  addressOf(url: string): number {
    const recorded = asRecorded(url);
    // A part of a string keeps the whole of it in memory.
    return this.#indexOf(
      recorded === url ? url : detach(recorded),
      this.#addresses,
      this.recording.urls,
    );
  }

  findAddress(url: string): number | undefined {
    return this.#addresses.get(asRecorded(url));
  }

  hostOf(url: string): number {
    const hostname = URL.parse(url)?.hostname ?? "";
    return this.#indexOf(hostname, this.#hosts, this.recording.hosts);
  }

  /** Makes somebody's words fit to keep: short, all visible, and with no URL's password. */
  keep(text: string): string {
    const short = clip(withoutPasswords(text), LONGEST_MESSAGE);
    const kept = detach(short.replace(HIDDEN, encodeURIComponent));
    this.#characters += kept.length;
    return kept;
  }

  #indexOf(text: string, indexes: Map<string, number>, list: string[]): number {
    let index = indexes.get(text);
    if (index === undefined) {
      index = list.push(text) - 1;
      indexes.set(text, index);
      this.#characters += text.length;
    }
    return index;
  }
}

function inWords(limit: number, what: string): string {
  return `${limit.toLocaleString("en")} ${what}`;
}
