// One key may have several entries: one for each login, and one for each time that a crawl asks.
// They stand in a row, at places 0, 1, 2 and so on. A run uses each place only once, so a spider that
// asks again, to see if a page has changed, gets the replies in the order in which they came.
import type { Disk, Entry } from "#stores/cache/disk";
import type { Fit, Story } from "#stores/cache/story";

/** After this many entries that came by other routes, a new one replaces the last of them. */
const MOST_PASSED_OVER = 20;

/** A place that one request has taken. With no entry, it is where the reply should be written. */
export interface Place {
  key: string;
  index: number;
  entry?: Entry;
}

export function entryNameOf({ key, index }: Place): string {
  return `${key} ${index}`;
}

export class Shelves {
  readonly #disk: Disk;
  /** The entry names of the places that this run has taken. */
  readonly #taken = new Set<string>();
  /** For a key that has been asked for again: all its places before this one are taken. */
  readonly #firstFree = new Map<string, number>();

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  /** Takes the place of the entry that fits best, or else a place for a new one. */
  take(key: string, fitOf: (story: Story) => Fit): Place {
    const place = this.#choose(key, fitOf);
    this.#taken.add(entryNameOf(place));
    return place;
  }

  /** For a request that failed, so that its retry finds the place free. */
  giveBack(place: Place): void {
    this.#taken.delete(entryNameOf(place));
    this.#firstFree.delete(place.key);
  }

  #choose(key: string, fitOf: (story: Story) => Fit): Place {
    let secondBest: Place | undefined;
    let passedOver = 0;
    for (let index = this.#findFirstFree(key); ; index += 1) {
      const place = { key, index };
      if (this.#isTaken(place)) continue;
      const entry = this.#disk.read(entryNameOf(place));
      if (entry === undefined) return secondBest ?? place;

      const fit = fitOf(entry.story);
      if (fit === "sameRoute") return { key, index, entry };
      if (fit === "otherRoute") secondBest ??= { key, index, entry };
      passedOver += 1;
      if (passedOver === MOST_PASSED_OVER) return secondBest ?? place;
    }
  }

  #findFirstFree(key: string): number {
    let index = this.#firstFree.get(key) ?? 0;
    while (this.#isTaken({ key, index })) index += 1;
    if (index > 0) this.#firstFree.set(key, index);
    return index;
  }

  #isTaken(place: Place): boolean {
    return this.#taken.has(entryNameOf(place));
  }
}
