import type { Notebook } from "#cli/replay/record/notebook";
import type { Excuse, Origin, Refusal, Sighting } from "#cli/replay/recording";
import type { Request } from "#http";
import { fingerprint } from "#queue/duplicate-filter";

/** Of the pages that lead to one URL with one result, this many are kept. The rest are counted. */
const MOST_ALIKE = 5;

/** Notes the URLs that turn up and do not join the queue. */
export class Sightings {
  readonly #notebook: Notebook;
  /** The last one kept for each address and cause, and the pages of all that were. */
  readonly #alike = new Map<string, { last: Sighting; pages: (number | undefined)[] }>();
  /** The first address with each fingerprint, where that is more than its URL. */
  readonly #twins = new Map<string, number>();
  readonly #requested = new Set<number>();

  constructor(notebook: Notebook) {
    this.#notebook = notebook;
  }

  noteQueued(request: Request, address: number): void {
    this.#requested.add(address);
    this.#noteFingerprint(request, address);
  }

  noteDropped(request: Request, address: number, origin: Origin, cause: Refusal): void {
    // The duplicate filter comes before `allowedDomains`, and so remembers what that refuses.
    if (cause === "offsite") this.#noteFingerprint(request, address);
    const sighting = this.#note(address, origin, cause);
    if (sighting === undefined || cause !== "duplicate") return;
    const key = fingerprint(request);
    const twin = this.#twins.get(key) ?? this.#notebook.findAddress(key);
    if (twin !== address) sighting.twin = twin;
  }

  /** `findExcuse` is called only if it is needed. A URL that has had its request needs none. */
  notePassedOver(url: string, page: number, findExcuse: () => Excuse): void {
    const address = this.#notebook.addressOf(url);
    if (!this.#requested.has(address)) this.#note(address, { via: "callback", page }, findExcuse);
  }

  /** Lets go of what only further sightings would need. */
  close(): void {
    this.#alike.clear();
    this.#twins.clear();
    this.#requested.clear();
  }

  #noteFingerprint(request: Request, address: number): void {
    const key = fingerprint(request);
    const isPlainUrl = key === this.#notebook.recording.urls[address];
    if (!isPlainUrl && !this.#twins.has(key)) this.#twins.set(key, address);
  }

  #note(address: number, origin: Origin, why: Refusal | (() => Excuse)): Sighting | undefined {
    const key = `${address} ${typeof why === "string" ? why : ""}`;
    const { last, pages = [] } = this.#alike.get(key) ?? {};
    const page = "page" in origin ? origin.page : undefined;
    if (last !== undefined && (pages.length === MOST_ALIKE || pages.includes(page))) {
      last.more = (last.more ?? 0) + 1;
      return undefined;
    }
    const cause = typeof why === "string" ? why : why();
    const sighting = { address, position: this.#notebook.position, origin, cause };
    this.#notebook.recording.sightings.push(sighting);
    this.#alike.set(key, { last: sighting, pages: [...pages, page] });
    return sighting;
  }
}
