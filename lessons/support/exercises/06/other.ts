// Another shape: the headers are made at once, and one record holds all that has been worked out.
import { TextDecoder } from "@exodus/bytes/encoding.js";
import { Headers } from "node-fetch";
import type { Page, SelectorList } from "#html";
import { Address, deadEnd, toAddress } from "#http/address";
import { encodingOf, parseAs } from "#http/content-type";
import type { Href } from "#http/href";
import { baseUrlOf, requireHref, resolveLink } from "#http/links";
import { Navigation } from "#http/navigation";
import { checkFields, checkOptionNames, CrawlFields } from "#http/request-options";
import { toOptions, withChanges, type OptionsFor } from "#http/request-options";
import type { CbKwargs, DownloadErrorKind, Item, Meta, TypedItem } from "#http/types";

export type RequestOptions = OptionsFor<Request>;
export type Output = Request | Item | TypedItem;
export type Given = Output | Iterable<Output | undefined> | null | undefined | void;
export type CallbackResult = Given | Iterable<Given> | AsyncIterable<Given> | PromiseLike<Given>;
export type Callback = NonNullable<Request["callback"]>;

export class Request extends CrawlFields<Request> {
  readonly url: string;
  readonly method: string;
  readonly body?: string | Uint8Array;
  callback?(response: HttpResponse, cbKwargs: CbKwargs): CallbackResult;
  errback?(error: DownloadError): CallbackResult;
  readonly cbKwargs: CbKwargs;
  readonly meta: Meta;
  readonly headers: Headers;

  constructor(target: string | URL | Address, given: RequestOptions | Callback = {}) {
    const options = toOptions<Request>(given);
    super(options);
    checkOptionNames(options);
    const { url, login } = toAddress(target);
    const { method = "GET", headers, body, callback, errback, cbKwargs, meta } = options;
    this.url = url;
    this.method = method.toUpperCase();
    this.headers = new Headers(headers);
    if (login !== undefined) this.headers.set("Authorization", login);
    this.body = body;
    this.callback = callback;
    this.errback = errback;
    this.cbKwargs = { ...cbKwargs };
    this.meta = { ...meta };
    checkFields(this);
  }

  replace(changes: RequestOptions & { url?: string } = {}): Request {
    checkOptionNames(changes);
    const options = withChanges(this, this.headers, changes);
    if (changes.url === undefined) return new Request(new Address(this.url), options);
    return new Request(changes.url, options);
  }
}

export class HttpResponse extends Navigation<Request> {
  readonly encoding: string = encodingOf(this.headers, this.body);
  private known: { text?: string; page?: Page } = {};

  get text(): string {
    if (this.known.text === undefined) {
      const decoder = new TextDecoder(this.encoding);
      this.known.text = decoder.decode(this.body);
    }
    return this.known.text;
  }

  private get page(): Page {
    if (this.known.page === undefined) {
      this.known.page = parseAs(this.mediaType, this.text);
    }
    return this.known.page;
  }

  json<T = unknown>(): T {
    return JSON.parse(this.text);
  }

  css(query: string): SelectorList {
    return this.page.css(query);
  }

  resolve(href: Href | undefined): URL | undefined {
    requireHref(href, this.url);
    if (!this.isHtml) return resolveLink(href, this.url, this.encoding);
    return resolveLink(href, baseUrlOf(this.page, this.url), this.encoding);
  }

  urljoin(href: string): string {
    return String(this.resolve(href) ?? href);
  }

  follow(href: Href | undefined, options?: RequestOptions | Callback): Request {
    requireHref(href, this.url);
    return new Request(this.resolve(href) ?? deadEnd(href), options);
  }

  release(): void {
    this.known = {};
  }
}

export class DownloadError extends Error {
  constructor(
    readonly kind: DownloadErrorKind,
    message: string,
    public request: Request,
    readonly response?: HttpResponse,
  ) {
    super(message);
  }
}
