import { isInDomains, toHostname, toList, type OneOrMany } from "#http";
import type { Gate } from "#middleware/chain";

/** Turns away a request for any other host, be it a link or a redirect. An empty list allows every host. */
export function offsite(allowedDomains: OneOrMany<string>): Gate {
  const domains = toList(allowedDomains).map(toHostname);
  if (domains.length === 0) return () => undefined;
  return ({ hostname, dontFilter }) => (dontFilter || isInDomains(hostname, domains) ? undefined : "offsite");
}
