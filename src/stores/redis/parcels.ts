// A request as it lies in Redis, and back.
import type { Handovers } from "#download/cookies/given";
import type { Request } from "#http";
import type { Clock } from "#loop";
import { priorityInLine } from "#queue/line";
import { VisitFilter, type Claim } from "#queue/visit-filter";
import type { Spider } from "#spiders";
import { digest, type Entry } from "#stores/redis/ledger";
import { RequestRecords, type RequestRecord } from "#stores/request-record";

interface Parcel {
  record: RequestRecord;
  /** Then a retry or a redirect must not give them again, and undo what the site has set since. */
  hasGivenCookies?: boolean;
}

export class Parcels {
  readonly #records: RequestRecords;
  readonly #filter: VisitFilter;
  readonly #handovers: Handovers;

  constructor(spider: Spider, clock: Clock, handovers: Handovers) {
    this.#records = new RequestRecords(spider, clock);
    this.#filter = new VisitFilter(spider, new Set());
    this.#handovers = handovers;
  }

  /** Throws a StoreError if the request cannot be stored. */
  pack(request: Request): Entry {
    const url = new URL(request.url);
    const parcel: Parcel = { record: this.#records.toRecord(request) };
    if (request.cookies) parcel.hasGivenCookies = this.#handovers.has(request.cookies, url);
    return {
      host: url.hostname,
      priority: priorityInLine(request),
      parcel: JSON.stringify(parcel),
    };
  }

  unpack(json: string): Request {
    const parcel: Parcel = JSON.parse(json);
    // Redis has seen to a retry's wait, and the clock that it was written by is not ours.
    const request = this.#records.toRequest({ ...parcel.record, notBefore: undefined });
    if (request.cookies && parcel.hasGivenCookies) {
      this.#handovers.add(request.cookies, new URL(request.url));
    }
    return request;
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
