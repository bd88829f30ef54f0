import { Headers } from "node-fetch";
import type { Next } from "#download/chain";
import {
  BODY_HEADERS,
  dropOutdatedCookies,
  HARMLESS_HEADERS,
  isUpgrade,
  REDIRECT_STATUSES,
} from "#download/redirect-headers";
import {
  describe,
  DownloadError,
  isSameOrigin,
  parseHttpUrl,
  Request,
  type HttpResponse,
} from "#http";

const MOST_REDIRECTS = 20;

/**
 * Answers a redirect with a Request for its target, and leaves any other result alone. It does not
 * download the target, which must first pass the duplicate filter and every other policy.
 */
export async function redirect(request: Request, next: Next): ReturnType<Next> {
  const result = await next(request);
  if (result instanceof Request) return result;
  const target = redirectTarget(result);
  if (target === undefined) return result;
  return followRedirect(request, result, target);
}

/** Where a redirect points, or undefined if the response is none. Throws on a bad one. */
export function redirectTarget(response: HttpResponse): string | undefined {
  if (!REDIRECT_STATUSES.includes(response.status)) return undefined;
  const location = response.headers.get("location");
  // Node reads a header as one character for each byte. The global `escape` writes each of those
  // as %XX, which keeps raw UTF-8 intact.
  const escaped = location?.replace(/[\x80-\xff]/g, escape);
  const target = escaped ? parseHttpUrl(escaped, response.url) : undefined;
  if (target !== undefined) return target.href;
  const reason = `Bad redirect: Location is ${describe(location)}`;
  throw new DownloadError("redirect", reason, response.request, response);
}

/** The Request that takes this one's place, now that `response` has sent it on to `target`. */
export function followRedirect(request: Request, response: HttpResponse, target: string): Request {
  if (request.redirects.length >= MOST_REDIRECTS) {
    const reason = `More than ${MOST_REDIRECTS} redirects`;
    throw new DownloadError("redirect", reason, response.request, response);
  }
  const method = methodAfter(response.status, request.method);
  const keepsBody = method === request.method;
  const headers = headersToFollow(request, target, keepsBody);
  dropOutdatedCookies(headers, response);
  return request.replace({
    url: target,
    method,
    headers,
    redirects: [...request.redirects, request],
    // The target may be a signed URL that soon expires, so it must not wait at the back of a line.
    priority: request.priority + 1,
    retries: 0,
  });
}

/**
 * 307 and 308 keep the method. 301 and 302 make a POST a GET. 303 makes all but HEAD a GET, and so
 * does a page that redirects by its markup.
 */
function methodAfter(status: number, method: string): string {
  if (status === 307 || status === 308) return method;
  if (status === 301 || status === 302) return method === "POST" ? "GET" : method;
  return method === "HEAD" ? "HEAD" : "GET";
}

/** The request's headers that may follow its redirect to `target`. */
function headersToFollow(request: Request, target: string, keepsBody: boolean): Headers {
  const isTrusted = isSameOrigin(request.url, target) || isUpgrade(request.url, target);
  const headers = new Headers();
  for (const [name, value] of request.headers) {
    const isSafeToSend = isTrusted || HARMLESS_HEADERS.includes(name);
    const follows = BODY_HEADERS.includes(name) ? keepsBody : isSafeToSend;
    if (follows) headers.set(name, value);
  }
  return headers;
}
