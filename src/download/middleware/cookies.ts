import { sendWithHeaders } from "#download/borrowed-headers";
import type { Middleware, Next } from "#download/chain";
import { CookieJar, cookieNameOf } from "#download/cookies/jar";
import { setCookieLinesOf } from "#download/cookies/set-cookie";
import { Request } from "#http";

/** Keeps the cookies that sites set, and sends them back as a browser would. */
export function cookies(jar = new CookieJar()): Middleware {
  function sendWithCookies(request: Request, next: Next): ReturnType<Next> {
    const fromJar = jar.headerFor(request.url);
    if (fromJar === "") return next(request);
    const cookie = joinCookies(request.headers.get("cookie"), fromJar);
    return sendWithHeaders(request, { cookie }, next);
  }

  return async (request, next) => {
    if (request.cookies !== undefined) jar.give(request.url, request.cookies);
    const result = await sendWithCookies(request, next);
    if (result instanceof Request) return result;
    const lines = setCookieLinesOf(result);
    if (lines.length > 0) jar.store(result.url, lines);
    return result;
  };
}

/** One Cookie header from the spider's and the jar's. Where both have a name, the spider's wins. */
function joinCookies(fromSpider: string | null, fromJar: string): string {
  if (!fromSpider) return fromJar;
  const takenNames = fromSpider.split(";").map(cookieNameOf);
  const others = fromJar.split("; ").filter((pair) => !takenNames.includes(cookieNameOf(pair)));
  return [fromSpider, ...others].join("; ");
}
