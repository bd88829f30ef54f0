// A request as the job stores it: its record in JSON, and what the jar knows of it.
import type { CookieJar } from "#download/cookies/jar";
import type { Request } from "#http";
import type { RequestRecord, RequestRecords } from "#stores/request-record";

interface Stored {
  request: RequestRecord;
  /** The jar has had its `cookies`. To give them again would undo what the site has set since. */
  hasGivenCookies?: boolean;
}

export class RequestTexts {
  readonly #records: RequestRecords;
  readonly #jar: CookieJar;

  constructor(records: RequestRecords, jar: CookieJar) {
    this.#records = records;
    this.#jar = jar;
  }

  write(request: Request): string {
    const stored: Stored = { request: this.#records.toRecord(request) };
    const { url, cookies } = request;
    if (cookies !== undefined)
      stored.hasGivenCookies = this.#jar.handovers.has(cookies, new URL(url));
    return JSON.stringify(stored);
  }

  read(text: string): Request {
    const stored: Stored = JSON.parse(text);
    const request = this.#records.toRequest(stored.request);
    const { url, cookies } = request;
    if (cookies !== undefined && stored.hasGivenCookies)
      this.#jar.handovers.add(cookies, new URL(url));
    return request;
  }
}
