// A Request as plain data, which JSON can hold and another process can turn back into a Request.
import { Request, type Meta, type RequestOptions } from "#http";
import { Address } from "#http/address";
import type { Clock } from "#loop";
import { CrawlSpider, type Spider } from "#spiders";
import { FunctionNames } from "#spiders/function-names";
import { fromPlain, type Plain } from "#stores/plain-data";
import { StoreError } from "#stores/store";
import { toStorable, unstorableFunction } from "#stores/unstorable";

/** Stands for a CrawlSpider's private callback, which finds its rule by `meta.rule`. */
const BY_RULE = "(rule)";

/** A field that holds its default is undefined, so JSON leaves it out. */
export interface RequestRecord {
  url: string;
  method?: string;
  headers?: [name: string, value: string][];
  body?: Plain;
  /** The function's name in its spider. */
  callback?: string;
  errback?: string;
  cbKwargs?: Plain;
  meta?: Plain;
  cookies?: Readonly<Record<string, string>>;
  allowStatus?: readonly number[];
  dontFilter?: boolean;
  priority?: number;
  referer?: string;
  referrerPolicy?: string;
  retries?: number;
  /** As `Date.now()` counts, since each process starts its own clock at 0. */
  notBefore?: number;
  /** Oldest first. They have no `redirects` of their own: those are the ones before them. */
  redirects?: RequestRecord[];
}

/** Writes down the requests of one spider, and reads them back. */
export class RequestRecords {
  readonly #spider: Spider;
  readonly #names: FunctionNames;
  /** What `Date.now()` was when the Reactor's clock stood at 0. */
  readonly #clockStart: number;

  constructor(spider: Spider, clock: Clock) {
    this.#spider = spider;
    this.#names = new FunctionNames(spider);
    this.#clockStart = Math.round(Date.now() - clock.now());
  }

  /** Throws a StoreError that shows the fix, if the request could not come back as it is. */
  toRecord(request: Request): RequestRecord {
    const record = this.#writeOne(request);
    if (request.redirects.length > 0) {
      record.redirects = request.redirects.map((source) => this.#writeOne(source));
    }
    return record;
  }

  /** A new Request. Throws a StoreError if the spider no longer has a function that is named. */
  toRequest(record: RequestRecord): Request {
    let redirects: Request[] | undefined;
    for (const sourceRecord of record.redirects ?? []) {
      const source = this.#readOne(sourceRecord, redirects);
      redirects = redirects === undefined ? [source] : [...redirects, source];
    }
    return this.#readOne(record, redirects);
  }

  #writeOne(request: Request): RequestRecord {
    const { url, method, body, notBefore } = request;
    return {
      url,
      method: method === "GET" ? undefined : method,
      headers: headersOf(request),
      body: body === undefined ? undefined : toStorable(body, "body", url),
      callback: this.#nameOf(request, "callback"),
      errback: this.#nameOf(request, "errback"),
      cbKwargs: notesOf(request, "cbKwargs"),
      meta: notesOf(request, "meta"),
      cookies: request.cookies,
      allowStatus: request.allowStatus,
      dontFilter: request.dontFilter || undefined,
      priority: request.priority || undefined,
      referer: request.referer,
      referrerPolicy: request.referrerPolicy,
      retries: request.retries || undefined,
      notBefore: notBefore === 0 ? undefined : this.#clockStart + notBefore,
    };
  }

  #readOne(record: RequestRecord, redirects: Request[] | undefined): Request {
    const { url, body, notBefore } = record;
    const options: RequestOptions = {
      ...record,
      body: body === undefined ? undefined : fromPlain<string | Uint8Array>(body),
      callback: this.#find(record.callback, url),
      errback: this.#find(record.errback, url),
      cbKwargs: fromPlain<Record<string, unknown>>(record.cbKwargs ?? {}),
      meta: fromPlain<Meta>(record.meta ?? {}),
      notBefore: notBefore === undefined ? 0 : notBefore - this.#clockStart,
      redirects,
    };
    // The URL was checked when the request was first made, and an Address is not parsed again.
    return new Request(new Address(url), options);
  }

  #nameOf(request: Request, role: "callback" | "errback"): string | undefined {
    const value = request[role];
    if (value === undefined || value === null) return undefined;
    const name = value === this.#ruleCallback() ? BY_RULE : this.#names.nameOf(value);
    if (name === undefined) throw unstorableFunction(role, value.name, request.url);
    return name;
  }

  #find<Role>(name: string | undefined, url: string): Role | undefined {
    if (name === undefined) return undefined;
    const found = name === BY_RULE ? this.#ruleCallback() : this.#names.find(name);
    // It had this role when its name was written, but no type can say so.
    if (found !== undefined) return found as Role;
    const problem = `The stored request for ${url} needs ${name}, which ${this.#spider.name} lacks.`;
    throw new StoreError(`${problem} Put it back under that name, or begin the crawl afresh.`);
  }

  #ruleCallback(): unknown {
    if (!(this.#spider instanceof CrawlSpider)) return undefined;
    // Brackets are TypeScript's way to reach a private member, and it still checks the name.
    return this.#spider["_onLinkedPage"];
  }
}

/** A header that was given twice stays two. */
function headersOf(request: Request): RequestRecord["headers"] {
  const pairs: [string, string][] = [];
  for (const [name, values] of Object.entries(request.headers.raw())) {
    for (const value of values) pairs.push([name, value]);
  }
  return pairs.length > 0 ? pairs : undefined;
}

function notesOf(request: Request, field: "meta" | "cbKwargs"): Plain | undefined {
  const notes = request[field];
  if (Reflect.ownKeys(notes).length === 0) return undefined;
  return toStorable(notes, field, request.url);
}
