// The three things that travel through a crawl: a Request, and the HttpResponse or DownloadError
// that it ends in. Each names the others, so they share a file.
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

/**
 * One thing that a callback produces: a Request to fetch next, or an item. Items need two types:
 * Item covers plain object types, and TypedItem covers interfaces and classes.
 */
export type Output = Request | Item | TypedItem;
/** What a callback returns, or yields in one go: an Output, a list of Outputs, or nothing. */
export type Given = Output | Iterable<Output | undefined> | null | undefined | void;
/** The result of calling a callback. It depends on which kind of function the callback is. */
export type CallbackResult =
  | Given // from a plain function
  | PromiseLike<Given> // from an async function
  | Iterable<Given> // from a generator
  | AsyncIterable<Given>; // from an async generator
/** A function `(response, cbKwargs) => CallbackResult`, as declared on Request below. */
export type Callback = NonNullable<Request["callback"]>;
export type RequestOptions = OptionsFor<Request>;

/**
 * A page to fetch, and what to do with it. Making one sends nothing.
 * The base class, CrawlFields, adds fields for later lessons, such as `priority` and a list called
 * `redirects`. `<Request>` gives the type of that list's entries.
 */
export class Request extends CrawlFields<Request> {
  /** Absolute and normalised. A `user:password@` has been moved to the Authorization header. */
  readonly url: string;
  readonly method: string;
  readonly body?: string | Uint8Array;
  /** The user's function that gets the response. It is a field, though written like a method. */
  callback?(response: HttpResponse, cbKwargs: CbKwargs): CallbackResult;
  /** The user's function that gets the error, if the download fails. */
  errback?(error: DownloadError): CallbackResult;
  /** The callback's second argument. The name is Scrapy's, for "callback keyword arguments". */
  readonly cbKwargs: CbKwargs;
  readonly meta: Meta;
  #headers: Headers | undefined;

  /** `new Request(url, parseBook)` is short for `new Request(url, { callback: parseBook })`. */
  constructor(url: string | URL | Address, optionsOrCallback: RequestOptions | Callback = {}) {
    const options = toOptions<Request>(optionsOrCallback);
    super(options);
    checkOptionNames(options);
    const address = toAddress(url);
    this.url = address.url;
    this.method = options.method?.toUpperCase() ?? "GET";
    this.body = options.body;
    this.callback = options.callback;
    this.errback = options.errback;
    this.cbKwargs = Object.assign({}, options.cbKwargs);
    this.meta = Object.assign({}, options.meta);
    if (options.headers) this.#headers = new Headers(options.headers);
    // `this.headers`, with no `#`, is the getter below. It makes the Headers if there are none yet.
    if (address.login) this.headers.set("authorization", address.login);
    checkFields(this);
  }

  /** Made on first use, because most requests are dropped or spend their life in a queue. */
  get headers(): Headers {
    this.#headers ??= new Headers();
    return this.#headers;
  }

  /** A copy with some options changed. */
  replace(changes: RequestOptions & { url?: string } = {}): Request {
    checkOptionNames(changes);
    // `this.url` is checked already. Wrapped in an Address, it will not be parsed again.
    const url = changes.url ?? new Address(this.url);
    // A GET must not have a body, so `withChanges` drops the body if `changes.method` is GET.
    return new Request(url, withChanges<Request>(this, this.#headers, changes));
  }
}

/**
 * What came back: bytes. They become text, and the text a tree, only when asked, and only once.
 * The base class, Navigation, adds plain fields such as `url` and `body`. It also adds the methods
 * `followAll` and `submit`, which make requests. `<Request>` gives the type of those requests.
 */
export class HttpResponse extends Navigation<Request> {
  #encoding: string | undefined;
  #text: string | undefined;
  #page: Page | undefined;
  #baseUrl: string | undefined;

  /** Such as "UTF-8". */
  get encoding(): string {
    this.#encoding ??= encodingOf(this.headers, this.body);
    return this.#encoding;
  }

  /** The body, decoded by `encoding`. */
  get text(): string {
    this.#text ??= new TextDecoder(this.encoding).decode(this.body);
    return this.#text;
  }

  /** The text parsed as JSON. Nothing checks that it is a `T`. */
  json<T = unknown>(): T {
    return JSON.parse(this.text);
  }

  /** What the query finds in the page. */
  css(query: string): SelectorList {
    return this.#parsed().css(query);
  }

  /**
   * Makes a link absolute, by `resolve`. A link that is not http(s), such as `mailto:`, comes back
   * unchanged.
   */
  urljoin(href: string): string {
    const absoluteUrl = this.resolve(href);
    return absoluteUrl?.toString() ?? href;
  }

  /**
   * A Request for a link on this page. Throws if `href` is undefined. A link that is not http(s),
   * such as `mailto:`, still gives a Request: a dead end, which the crawl drops and counts.
   */
  follow(href: Href | undefined, options?: RequestOptions | Callback): Request {
    const url = this.resolve(href) ?? deadEnd(href);
    return new Request(url, options);
  }

  /** Resolves a link as a browser on this page would. Gives undefined if it is not http(s). */
  resolve(href: Href | undefined): URL | undefined {
    // `href` is undefined when the caller's selector found nothing. In that case, this throws.
    requireHref(href, this.url);
    this.#baseUrl ??= this.isHtml ? baseUrlOf(this.#parsed(), this.url) : this.url;
    return resolveLink(href, this.#baseUrl, this.encoding);
  }

  /** Lets go of the text and the tree, since the response itself may be kept for long. */
  release(): void {
    this.#text = undefined;
    this.#page = undefined;
  }

  #parsed(): Page {
    this.#page ??= parseAs(this.mediaType, this.text);
    return this.#page;
  }
}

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
