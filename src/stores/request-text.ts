// A request as a store keeps it: its record in JSON, and what the cookie jar knows of it.
import type { Handovers } from "#download/cookies/given";
import type { Request } from "#http";
import type { RequestRecord, RequestRecords } from "#stores/request-record";

interface Stored {
  request: RequestRecord;
  /** The jar has had its `cookies`. To give them again would undo what the site has set since. */
  hasGivenCookies?: boolean;
}

export class RequestTexts {
  readonly #records: RequestRecords;
  readonly #handovers: Handovers;

  constructor(records: RequestRecords, handovers: Handovers) {
    this.#records = records;
    this.#handovers = handovers;
  }

  /** Throws a StoreError if the request cannot be stored. */
  write(request: Request): string {
    const { url, cookies } = request;
    const stored: Stored = { request: this.#records.toRecord(request) };
    if (cookies) stored.hasGivenCookies = this.#handovers.has(cookies, new URL(url));
    return JSON.stringify(stored);
  }

  /** A new Request. `changes` are laid over what was written. */
  read(text: string, changes: Partial<RequestRecord> = {}): Request {
    const stored: Stored = JSON.parse(text);
    const request = this.#records.toRequest({ ...stored.request, ...changes });
    const { url, cookies } = request;
    if (cookies && stored.hasGivenCookies) this.#handovers.add(cookies, new URL(url));
    return request;
  }
}
