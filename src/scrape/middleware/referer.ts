import { isReferrerPolicy } from "#download/referer";
import { isSameOrigin, type HttpResponse, type Request } from "#http";
import { editRequests, type Outputs } from "#scrape/spider-middleware";

/** A quick look at the text, which spares nearly every page a query. A rare word goes first. */
const MIGHT_SET_POLICY = /referrer(?<=name\s*=\s*["']?referrer)/i;
/** The names that a <meta> may use for a policy, from before the standard. */
const OLD_NAMES = new Map([
  ["never", "no-referrer"],
  ["always", "unsafe-url"],
]);
const NO_REDIRECTS = Object.freeze([]);

/** Notes on each request which page gave it, and how much that page lets us say about itself. */
export function referer(response: HttpResponse, outputs: Outputs): Outputs {
  const parent = response.request;
  const login = basicLoginOf(parent);
  let referrerPolicy: string | undefined;
  return editRequests(outputs, (request) => {
    referrerPolicy ??= policyOf(response);
    const child = request.replace({
      referer: parent.url,
      referrerPolicy,
      // A copy of `response.request` still has that one's past, but this is a request of its own.
      redirects: NO_REDIRECTS,
      retries: 0,
      notBefore: 0,
    });
    // Like a browser, we stay logged in on that origin, and on no other.
    const inheritsLogin = login !== undefined && isSameOrigin(child.url, parent.url);
    if (inheritsLogin && !child.headers.has("authorization")) {
      child.headers.set("authorization", login);
    }
    return child;
  });
}

function basicLoginOf(request: Request): string | undefined {
  const authorization = request.headers.get("authorization");
  return authorization?.startsWith("Basic ") ? authorization : undefined;
}

/** The last policy that the page names in its headers or its markup, or "" if it names none. */
function policyOf(response: HttpResponse): string {
  const inHeaders = response.headers.get("referrer-policy")?.split(",") ?? [];
  const hasMeta = response.isHtml && MIGHT_SET_POLICY.test(response.text);
  const inMarkup = hasMeta ? response.css('meta[name="referrer" i]::attr(content)').getAll() : [];
  const names = [...inHeaders, ...inMarkup].map((name) => name.trim().toLowerCase());
  const policies = names.map((name) => OLD_NAMES.get(name) ?? name);
  return policies.findLast(isReferrerPolicy) ?? "";
}
