import { TryLater } from "#download/errors";
import { Engine, type EngineParts } from "#engine/engine";
import { Request } from "#http";
import type { Store } from "#stores/store";

interface Link {
  /** Undefined until it is open. */
  readonly store: Store | undefined;
}

/** The Engine, for a store outside this process. */
export class StoreEngine extends Engine {
  readonly link: Link;

  constructor(parts: EngineParts, link: Link) {
    super(notingSuccessors(parts, link));
    this.link = link;
  }

  /** A store that must ask a server whether a request is a duplicate does its own scheduling. */
  override schedule(request: Request, parent?: Request): void {
    const { store } = this.link;
    if (store?.schedule) store.schedule(request, parent);
    else super.schedule(request, parent);
  }
}

/** The same parts, but the store hears which request a redirect's target or a retry replaces. */
function notingSuccessors(parts: EngineParts, link: Link): EngineParts {
  function noteSuccessor(request: Request, successor: Request): void {
    link.store?.pages.noteSuccessor?.(request, successor);
  }

  return {
    ...parts,
    async download(request) {
      const outcome = await parts.download(request);
      if (outcome instanceof Request) noteSuccessor(request, outcome);
      return outcome;
    },
    scrape(request, outcome) {
      if (outcome instanceof TryLater) noteSuccessor(request, outcome.again);
      return parts.scrape(request, outcome);
    },
  };
}
