import { excusesOn, linksOn } from "#cli/replay/record/links";
import type { Notebook } from "#cli/replay/record/notebook";
import { secretsOf, withoutSecrets } from "#cli/replay/record/secrets";
import type { Sightings } from "#cli/replay/record/sightings";
import type { InCallback, InSlot, Whereabouts } from "#cli/replay/record/whereabouts";
import type { Excuse } from "#cli/replay/recording";
import type { HttpResponse, Item, Request } from "#http";
import type { Spider } from "#spiders";

/** Records what callbacks and errbacks do: their items, their throws and the links they leave. */
export class CallbackRecorder {
  spider: Spider | undefined;
  readonly #notebook: Notebook;
  readonly #whereabouts: Whereabouts;
  readonly #sightings: Sightings;

  constructor(notebook: Notebook, whereabouts: Whereabouts, sightings: Sightings) {
    this.#notebook = notebook;
    this.#whereabouts = whereabouts;
    this.#sightings = sightings;
  }

  /** There is no response for an errback. */
  begin({ id, request, sent }: InSlot, response?: HttpResponse): void {
    // Read now, so that we and the spider share one parse of the page.
    const links = response === undefined ? [] : linksOn(response);
    const counts = { items: 0, requests: 0, hasThrown: false, asked: new Set<number>() };
    this.#whereabouts.callbacks.set(request, { id, request, sent, response, links, ...counts });
  }

  /** Gives the id of the page that asked, if its callback is running. */
  noteRequest(request: Request, parent: Request | undefined): number | undefined {
    const running = this.#whereabouts.findInCallback(parent);
    if (running === undefined) return undefined;
    running.requests += 1;
    running.asked.add(this.#notebook.addressOf(request.url));
    return running.id;
  }

  noteItem(request: Request, item: Item): void {
    const running = this.#whereabouts.findInCallback(request);
    if (running === undefined) return;
    running.items += 1;
    this.#notebook.addRepeat(running.id, "item", () => {
      return { kind: "item", request: running.id, fields: this.#notebook.keep(fieldsOf(item)) };
    });
  }

  noteDroppedItem(request: Request, cause: "pipeline" | "stopped"): void {
    const id = this.#whereabouts.findInCallback(request)?.id;
    if (id === undefined) return;
    this.#notebook.addRepeat(id, cause, () => ({ kind: "itemDropped", request: id, cause }));
  }

  /** `running` is undefined if the throw was on no page that we know of. */
  noteThrow(running: InCallback | undefined, error: Error): void {
    if (running !== undefined) running.hasThrown = true;
    this.#notebook.addRepeat(running?.id, "threw", () => {
      return { kind: "threw", request: running?.id, reason: this.#clean(error.message, running) };
    });
  }

  end(running: InCallback, time?: number): void {
    const { id, request, response, items, requests, hasThrown } = running;
    const left = this.#linksLeftBy(running);
    this.#notebook.add(
      { kind: "done", request: id, items, requests, passedOver: left.length },
      time,
    );
    this.#whereabouts.callbacks.delete(request);
    if (response === undefined || left.length === 0) return;
    this.#passOver(left, id, excusesOn(response, request, this.spider, hasThrown));
    // The Scraper had let go of the page's tree, and we may have built it again.
    response.release();
  }

  /** The recording ends here. The links of pages that are still being read are not to be lost. */
  abandonAll(): void {
    for (const running of this.#whereabouts.callbacks.values()) {
      this.#passOver(this.#linksLeftBy(running), running.id, () => ({ kind: "unfinished" }));
    }
    this.#whereabouts.callbacks.clear();
  }

  #linksLeftBy({ links, asked }: InCallback): string[] {
    return links.filter((url) => !asked.has(this.#notebook.findAddress(url) ?? -1));
  }

  #passOver(urls: string[], page: number, excuseFor: (url: string) => Excuse): void {
    for (const url of urls) {
      if (this.#notebook.limitReached !== undefined) return;
      this.#sightings.notePassedOver(url, page, () => excuseFor(url));
    }
  }

  #clean(text: string, running: InCallback | undefined): string {
    const secrets = secretsOf(running?.request, running?.sent);
    return this.#notebook.keep(withoutSecrets(text, secrets));
  }
}

/** The names alone, since a value may be anything. An empty one is often a selector's mistake. */
function fieldsOf(item: Item): string {
  const names = Object.entries(Object.getOwnPropertyDescriptors(item)).map(([name, field]) => {
    const isEmpty = field.get === undefined && (field.value ?? "") === "";
    return isEmpty ? `empty ${name}` : name;
  });
  return names.join(", ");
}
