import type { Events } from "#engine/events";
import type { HttpResponse, Request } from "#http";
import type { Hosts } from "#queue/hosts";

export type Send = (request: Request) => Promise<HttpResponse>;

/** The same `send`, but it reports `sent` and `received` if anybody listens for them. */
export function reportExchanges(events: Events, hosts: Hosts, send: Send): Send {
  return (request) => {
    if (events.listenerCount("sent") > 0) events.report("sent", request, hosts.of(request.url));
    const sending = send(request);
    if (events.listenerCount("received") > 0) {
      const reportReply = (reply: HttpResponse): void => events.report("received", request, reply);
      // Beside the chain and not in it, so that listening delays nothing. The chain gets a failure.
      sending.then(reportReply, () => {});
    }
    return sending;
  };
}
