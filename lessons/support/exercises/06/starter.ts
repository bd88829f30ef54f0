// The private state and the helper methods are yours to design. lessons/06.md says what each of
// these imports does.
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

/** A page to fetch, and what to do with it. Making one sends nothing. */
export class Request extends CrawlFields<Request> {
  /** Always absolute. */
  readonly url: string;
  /** In upper case. By default, "GET". */
  readonly method: string;
  readonly body?: string | Uint8Array;
  // These two look like methods, but the constructor sets them as it does any other field.
  callback?(response: HttpResponse, cbKwargs: CbKwargs): CallbackResult;
  errback?(error: DownloadError): CallbackResult;
  /** The callback's second argument. By default, an empty object. */
  readonly cbKwargs: CbKwargs;
  /** Notes that travel with the request. By default, an empty object. */
  readonly meta: Meta;

  /** Each option has the name of the member that it sets. */
  constructor(url: string | URL | Address, given: RequestOptions | Callback = {}) {
    // This writes out shorthands, such as the option `json`. Read only `options` from here on.
    const options = toOptions<Request>(given);
    // This sets the fields that later lessons need, such as `priority`.
    super(options);
    throw new Error("TODO: write Request.constructor");
  }

  /** The same Headers on every read, so that `request.headers.set(name, value)` lasts. */
  get headers(): Headers {
    throw new Error("TODO: write headers");
  }

  /**
   * A copy with some options changed, and with the same URL unless `changes.url` is given. Our own
   * URL may be a dead end, so it must reach the constructor as an Address.
   */
  replace(changes: RequestOptions & { url?: string } = {}): Request {
    throw new Error("TODO: write replace");
  }
}

/** What came back: bytes. They become text, and the text a tree, only when asked, and only once. */
export class HttpResponse extends Navigation<Request> {
  // The constructor is inherited. It sets all that is cheap, for you to read:
  // - this.request, this.url, this.status and this.meta
  // - this.headers, a Headers, and this.body, a Buffer
  // - this.mediaType, such as "text/html", and this.isHtml

  /** Such as "UTF-8". */
  get encoding(): string {
    throw new Error("TODO: write encoding");
  }

  /** The body, decoded by `encoding`. */
  get text(): string {
    throw new Error("TODO: write text");
  }

  /** The text parsed as JSON. Nothing checks that it is a `T`. */
  json<T = unknown>(): T {
    throw new Error("TODO: write json");
  }

  /** What the query finds in the page. */
  css(query: string): SelectorList {
    throw new Error("TODO: write css");
  }

  /**
   * Resolves a link as a browser on this page would. Undefined unless that gives an http(s) URL.
   * An `Href` is a string, or an object of a later lesson. Pass it to the helpers as it is.
   */
  resolve(href: Href | undefined): URL | undefined {
    throw new Error("TODO: write resolve");
  }

  /** The absolute URL of a link, as a string. One that has none, such as `mailto:`, is unchanged. */
  urljoin(href: string): string {
    throw new Error("TODO: write urljoin");
  }

  /** A Request for a link on this page. Pass `options` on to `new Request`. */
  follow(href: Href | undefined, options?: RequestOptions | Callback): Request {
    throw new Error("TODO: write follow");
  }

  /** Lets go of the text and the tree, since the response itself may be kept for long. */
  release(): void {
    // Only a harder rule needs this. Until you reach it, leave it empty.
  }
}

// The rest is given, and you need not read it yet.

/** Why a request gave no page. It has a `response` if the server answered. */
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

export type RequestOptions = OptionsFor<Request>;

// What a callback may give is the subject of lesson 07.
export type Output = Request | Item | TypedItem;
export type Given = Output | Iterable<Output | undefined> | null | undefined | void;
export type CallbackResult = Given | Iterable<Given> | AsyncIterable<Given> | PromiseLike<Given>;
export type Callback = NonNullable<Request["callback"]>;
