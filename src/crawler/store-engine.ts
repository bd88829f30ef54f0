import type { StoreLink } from "#crawler/store-link";
import { Engine, type EngineParts } from "#engine/engine";
import type { Request } from "#http";

/** The Engine, for a store that may have to ask a server whether a request is a duplicate. */
export class StoreEngine extends Engine {
  readonly #store: StoreLink;

  constructor(parts: EngineParts, store: StoreLink) {
    super(parts);
    this.#store = store;
  }

  override schedule(request: Request, parent?: Request): void {
    const isTaken = this.#store.trySchedule(request, parent);
    if (!isTaken) super.schedule(request, parent);
  }
}
