// A request as it lies in Redis, and back.
import type { Handovers } from "#download/cookies/given";
import type { Request } from "#http";
import type { Clock } from "#loop";
import { priorityInLine } from "#queue/line";
import { VisitFilter, type Claim } from "#queue/visit-filter";
import type { Spider } from "#spiders";
import { digest } from "#stores/redis/digest";
import type { Entry } from "#stores/redis/messages";
import { RequestRecords } from "#stores/request-record";
import { RequestTexts } from "#stores/request-text";

export class Parcels {
  readonly #texts: RequestTexts;
  readonly #filter: VisitFilter;

  constructor(spider: Spider, clock: Clock, handovers: Handovers) {
    this.#texts = new RequestTexts(new RequestRecords(spider, clock), handovers);
    this.#filter = new VisitFilter(spider, new Set());
  }

  /** Throws a StoreError if the request cannot be stored. */
  pack(request: Request): Entry {
    return {
      host: new URL(request.url).hostname,
      priority: priorityInLine(request),
      parcel: this.#texts.write(request),
    };
  }

  unpack(parcel: string): Request {
    // Redis has seen to a retry's wait, and the clock that it was written by is not ours.
    return this.#texts.read(parcel, { notBefore: undefined });
  }

  /** What Redis must do to tell whether the request is a duplicate, with short keys. */
  claimOf(request: Request): Claim | undefined {
    const claim = this.#filter.claimOf(request);
    if (claim === undefined) return undefined;
    const { unfinished, link, visit } = claim;
    return {
      ...claim,
      unfinished: unfinished && digest(unfinished),
      link: link && digest(link),
      visit: digest(visit),
    };
  }
}
