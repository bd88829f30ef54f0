// Every host, busy or not, has a ticket in one of two heaps. Any change to it makes a new ticket.
import TinyQueue from "tinyqueue";
import type { Request } from "#http";
import type { Reactor, Timer } from "#loop";
import type { Host, Hosts } from "#queue/hosts";
import type { Queue } from "#queue/queue";

type Waiting = { request: Request; rank: number; age: number };
type Ticket = { site: Site; first: Waiting; out: number; due: number };
type Site = { host: Host; line: TinyQueue<Waiting>; out: number; lastOut: number; ticket?: Ticket };

const byRank = (a: Waiting, b: Waiting): number => b.rank - a.rank || a.age - b.age;
const dueOf = ({ host, lastOut }: Site): number => Math.max(host.readyAt, lastOut + host.gap);

export class HostQueue implements Queue {
  size = 0;
  private count = 0;
  private timer?: Timer;
  private wake = (): void => {};
  private readonly sites = new Map<Host, Site>();
  private readonly held = new Set<Site>();
  private readonly asleep = new TinyQueue<Ticket>([], (a, b) => a.due - b.due);
  private readonly ready = new TinyQueue<Ticket>(
    [],
    (a, b) => a.out - b.out || byRank(a.first, b.first),
  );

  constructor(
    private readonly reactor: Reactor,
    private readonly hosts: Hosts,
  ) {}

  open(wake: () => void): void {
    this.wake = wake;
    this.hosts.onHoldEnded = () => wake();
  }

  enqueue(request: Request): void {
    this.size += 1;
    const join = (): void => {
      const site = this.siteOf(request);
      const isDemoted = request.retries > 0 && request.priority > 0;
      this.count += 1;
      site.line.push({ request, rank: isDemoted ? 0 : request.priority, age: this.count });
      this.file(site);
    };
    const now = this.reactor.clock.now();
    if (request.notBefore <= now) return join();
    this.reactor.callLater(request.notBefore - now, () => {
      join();
      this.wake();
    });
  }

  next(): Request | undefined {
    const now = this.reactor.clock.now();
    this.timer?.cancel();
    for (const site of this.held) this.file(site);
    this.held.clear();
    while ((this.asleep.peek()?.due ?? Infinity) <= now) {
      const ticket = this.asleep.pop();
      if (ticket) this.ready.push(ticket);
    }
    for (let ticket = this.ready.pop(); ticket; ticket = this.ready.pop()) {
      const { site } = ticket;
      if (site.ticket !== ticket) continue;
      if (site.host.isHeld) this.held.add(site);
      else if (dueOf(site) > now) this.file(site);
      else return this.giveOut(site, now);
    }
    const soonest = this.asleep.peek();
    if (soonest) this.timer = this.reactor.callLater(soonest.due - now, this.wake);
    return undefined;
  }

  release(request: Request): void {
    const site = this.siteOf(request);
    site.out -= 1;
    site.lastOut = -Infinity;
    this.file(site);
  }

  private giveOut(site: Site, now: number): Request | undefined {
    const waiting = site.line.pop();
    this.size -= 1;
    site.out += 1;
    site.lastOut = now;
    this.file(site);
    return waiting?.request;
  }

  private file(site: Site): void {
    const first = site.line.peek();
    site.ticket = first && { site, first, out: site.out, due: dueOf(site) };
    if (site.ticket) this.asleep.push(site.ticket);
  }

  private siteOf({ url }: Request): Site {
    const host = this.hosts.of(url);
    const known = this.sites.get(host);
    const site = known ?? { host, line: new TinyQueue([], byRank), out: 0, lastOut: -Infinity };
    this.sites.set(host, site);
    return site;
  }
}
