// Counts how often a queue asks a Host when it is ready, in a crawl of one page on each host.
import { Reactor, Request, virtualClock } from "crazy-scrapy";
import { HostQueue } from "#queue/host-queue";
import { Hosts, type Host } from "#queue/hosts";
import { HostQueue as PlainQueue } from "../exercises/20/plain.ts";

class CountingHosts extends Hosts {
  looks = 0;

  override of(url: string): Host {
    return new Proxy(super.of(url), {
      get: (host, name): unknown => {
        if (name === "readyAt") this.looks += 1;
        return Reflect.get(host, name);
      },
    });
  }
}

function looksPerRequest(Queue: typeof HostQueue | typeof PlainQueue, hostCount: number): number {
  const reactor = new Reactor(virtualClock());
  const hosts = new CountingHosts(reactor.clock, 0);
  const queue = new Queue(reactor, hosts);
  for (let index = 0; index < hostCount; index += 1) {
    queue.enqueue(new Request(`http://host-${index}.test/`));
  }
  for (let request = queue.next(); request; request = queue.next()) queue.release(request);
  return Math.round(hosts.looks / hostCount);
}

for (const hostCount of [10, 100, 1000]) {
  const plain = looksPerRequest(PlainQueue, hostCount);
  const ours = looksPerRequest(HostQueue, hostCount);
  console.log(`${hostCount} hosts: ${plain} looks a request in the plain queue, ${ours} in ours`);
}
