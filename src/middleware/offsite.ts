import { isInDomains, type Request } from "#http";

/** Whether a request, be it a link or a redirect, leads to some other host. An empty list allows every host. */
export const isOffsite = ({ url, dontFilter }: Request, domains: string[]): boolean =>
  !dontFilter && domains.length > 0 && !isInDomains(new URL(url).hostname, domains);
