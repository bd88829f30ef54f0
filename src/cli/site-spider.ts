import type { Next } from "#download/chain";
import { isDisallowed } from "#download/errors";
import { refreshTarget } from "#download/middleware/meta-refresh";
import { redirectTarget } from "#download/middleware/redirect";
import { Events } from "#engine/events";
import { DownloadError, HttpResponse, Request, withoutFragment, type Item } from "#http";
import { LinkExtractor, Spider } from "#spiders";

const LINKS = new LinkExtractor({
  tags: ["a", "area", "frame", "iframe"],
  attrs: ["href", "src"],
  denyExtensions: [],
});
/** Only a guess, and a wrong one costs one HEAD request. */
const FILE_PATH = /\.(?![sx]?html?$|php$|aspx?$|jsp$)\d?[a-z]\w{0,5}$/i;
/** An icon's title is not the page's. */
const TITLE = "title:not(svg *, math *)";

/** Stands in for a redirect that leaves the host, so that it gets a row and is not followed. */
class Exit extends HttpResponse {
  constructor(readonly redirect: HttpResponse) {
    super(redirect.request);
  }
}

/** The spider behind `crazy-scrapy URL`: one row for each page, file and broken link of one host. */
export class SiteSpider extends Spider {
  /** Hears of links to other hosts. `allowedDomains` cannot drop those: the host is known late. */
  events = new Events();
  /** A member, so that a store can name it. */
  readonly onBroken = toBrokenRow;

  constructor(url: string) {
    super();
    const start = new Request(url, { dontFilter: true, errback: this.onBroken });
    this.startUrls = [start.url];
    this.name = new URL(start.url).host;
    this.startRequests = () => [start];
    this.settings = { middlewares: [stayOnHost, skipFileBodies] };
  }

  override *parse(response: HttpResponse): Generator<Item | Request> {
    const { request } = response;
    const { status } = response instanceof Exit ? response.redirect : response;
    yield toRow(request, status, titleOf(response));

    if (!response.isHtml || response.meta.follow === false) return;
    for (const link of LINKS.extractLinks(response)) {
      const child = new Request(link.url, { errback: this.onBroken });
      if (isOnSameHost(child.url, response.url)) yield child;
      else this.events.report("dropped", child, "offsite", request);
    }
  }
}

/** The start URL may redirect anywhere. Every later page is on the host and port where that ended. */
async function stayOnHost(request: Request, next: Next): ReturnType<Next> {
  const result = await next(request);
  const isLink = request.referer !== undefined;
  if (result instanceof Request || !isLink) return result;
  const target = redirectTarget(result) ?? refreshTarget(result);
  return target === undefined || isOnSameHost(target, request.url) ? result : new Exit(result);
}

function isOnSameHost(one: string, other: string): boolean {
  return new URL(one).host === new URL(other).host;
}

/** Asks only for the headers of what is named like a file, or proves too large. */
async function skipFileBodies(request: Request, next: Next): ReturnType<Next> {
  // robots.txt comes this way too, with no errback, and its body is needed.
  if (request.errback === undefined) return next(request);
  const isNamedLikeFile = FILE_PATH.test(new URL(request.url).pathname);
  if (isNamedLikeFile) return (await headOfFile(request, next)) ?? next(request);

  try {
    return await next(request);
  } catch (error) {
    const isTooLarge = error instanceof DownloadError && error.kind === "size";
    const head = isTooLarge ? await headOfFile(request, next) : undefined;
    if (head === undefined) throw error;
    return head;
  }
}

/** The answer to HEAD, if it shows a file that is there. Some servers refuse that method. */
async function headOfFile(request: Request, next: Next): Promise<HttpResponse | undefined> {
  const head = await next(request.replace({ method: "HEAD" })).catch(() => undefined);
  const isFile = head instanceof HttpResponse && head.status < 300 && !head.isHtml;
  return isFile ? new HttpResponse(request, head) : undefined;
}

function titleOf(response: HttpResponse): string {
  if (!response.isHtml) return "";
  const title = response.css(TITLE)[0]?.text ?? "";
  return title.replace(/\s+/g, " ").trim();
}

/** A page that robots.txt disallows is not broken, and has no row. */
function toBrokenRow(error: DownloadError): Item | undefined {
  if (isDisallowed(error)) return undefined;
  return toRow(error.request, error.response?.status ?? null, "", error.message);
}

function toRow(request: Request, status: number | null, title: string, error = ""): Item {
  const url = withoutFragment(request.url);
  const referer = withoutFragment(request.referer ?? "");
  return { url, status, title, depth: request.meta.depth, referer, error };
}
