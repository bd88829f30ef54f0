import { isSameOrigin, withoutFragment, type Next, type Request } from "#http";

/** Notes which page gave a request. Like a browser, it stays logged in on that origin, and on no other. */
export function descend(request: Request, parent: Request): void {
  request.referer = parent.url;
  const login = parent.headers.get("authorization");
  if (!login?.startsWith("Basic ") || !isSameOrigin(request.url, parent.url)) return;
  if (!request.headers.has("authorization")) request.headers.set("authorization", login);
}

/** Tells a site who is asking and which page linked to it, but never sends an https URL in the clear. */
export function introduce(request: Request, next: Next, userAgent: string): ReturnType<Next> {
  const { headers, url } = request;
  if (!headers.has("user-agent")) headers.set("user-agent", userAgent);
  if (!headers.has("accept-encoding")) headers.set("accept-encoding", "gzip, deflate, br");
  const referer = headers.get("referer") ?? request.referer;
  if (referer?.startsWith("https:") && url.startsWith("http:")) headers.delete("referer");
  else if (referer) headers.set("referer", withoutFragment(referer));
  return next(request);
}
