// A queue of any length in little memory. Every request joins the backlog on disk. Only the first
// in each host's line is brought into the ordinary queue, which decides whose turn it is.
import { hostnameOf, type Request } from "#http";
import type { Clock } from "#loop";
import { priorityInLine } from "#queue/line";
import type { Queue } from "#queue/queue";
import type { Backlog } from "#stores/job/backlog";
import type { RequestTexts } from "#stores/request-text";
import { StoreError } from "#stores/store";

export class DiskQueue implements Queue {
  readonly #front: Queue;
  readonly #backlog: Backlog;
  readonly #texts: RequestTexts;
  readonly #clock: Clock;
  /** For each host, the priorities of its requests in front. Each is higher than the one before. */
  readonly #prioritiesInFront = new Map<string, number[]>();
  /** The host of each request that is counted there. */
  readonly #hostOf = new Map<Request, string>();
  /** The hosts whose best request may not be in front. */
  readonly #changedHosts: Set<string>;

  constructor(front: Queue, backlog: Backlog, texts: RequestTexts, clock: Clock) {
    this.#front = front;
    this.#backlog = backlog;
    this.#texts = texts;
    this.#clock = clock;
    this.#changedHosts = new Set(backlog.hosts);
  }

  get size(): number {
    return this.#front.size + this.#backlog.size;
  }

  enqueue(request: Request): void {
    const hostname = hostnameOf(request.url);
    this.#backlog.add(hostname, priorityInLine(request), this.#texts.write(request));
    this.#changedHosts.add(hostname);
  }

  next(): Request | undefined {
    for (const host of this.#changedHosts) this.#bringBestForward(host);
    this.#changedHosts.clear();
    const request = this.#front.next();
    if (request !== undefined) this.#noteTaken(request);
    return request;
  }

  open(wake: () => void): void {
    this.#front.open?.(wake);
  }

  release(request: Request): void {
    this.#front.release?.(request);
  }

  acknowledge(request: Request): void {
    this.#front.acknowledge?.(request);
  }

  #bringBestForward(host: string): void {
    while (this.#isBestInBacklog(host)) {
      const text = this.#backlog.takeFirst(host);
      if (text === undefined) throw new StoreError(`The job has lost a request for ${host}`);
      const request = this.#texts.read(text);
      this.#front.enqueue(request);
      // A retry that must still wait is not counted, so that the one behind it comes forward too.
      if (request.notBefore <= this.#clock.now()) this.#noteInFront(host, request);
    }
  }

  #isBestInBacklog(host: string): boolean {
    const inBacklog = this.#backlog.bestPriority(host) ?? -Infinity;
    const inFront = this.#prioritiesInFront.get(host)?.at(-1) ?? -Infinity;
    return inBacklog > inFront;
  }

  #noteInFront(host: string, request: Request): void {
    const priorities = this.#prioritiesInFront.get(host) ?? [];
    priorities.push(priorityInLine(request));
    this.#prioritiesInFront.set(host, priorities);
    this.#hostOf.set(request, host);
  }

  /** Of one host's requests, the queue in front always gives the highest. */
  #noteTaken(request: Request): void {
    const host = this.#hostOf.get(request);
    if (host === undefined) return;
    this.#hostOf.delete(request);
    const priorities = this.#prioritiesInFront.get(host) ?? [];
    priorities.pop();
    if (priorities.length === 0) this.#prioritiesInFront.delete(host);
    this.#changedHosts.add(host);
  }
}
