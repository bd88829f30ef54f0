// Another shape: a linked list, in which each member points to the one behind it, and a Line
// with one of those for each priority.
import type { Request } from "#http";

interface Link<T> {
  member: T;
  behind?: Link<T>;
}

export class Scheduler<T = Request> {
  size = 0;
  private first: Link<T> | undefined;
  private last: Link<T> | undefined;

  peek(): T | undefined {
    return this.first?.member;
  }

  enqueue(member: T): void {
    const link = { member };
    if (this.last === undefined) this.first = link;
    else this.last.behind = link;
    this.last = link;
    this.size += 1;
  }

  next(): T | undefined {
    const link = this.first;
    if (link === undefined) return undefined;
    this.first = link.behind;
    if (this.first === undefined) this.last = undefined;
    this.size -= 1;
    return link.member;
  }
}

export interface Rank {
  priority: number;
  arrival: number;
}

type Place = Rank & { request: Request };

export class Line {
  private readonly queues = new Map<number, Scheduler<Place>>();
  /** From the lowest to the highest, so that `pop` removes the one that has run out. */
  private readonly priorities: number[] = [];

  get first(): Rank | undefined {
    return this.highestQueue()?.peek();
  }

  add(request: Request, arrival: number): void {
    const priority = priorityInLine(request);
    let queue = this.queues.get(priority);
    if (queue === undefined) {
      queue = new Scheduler();
      this.queues.set(priority, queue);
      this.priorities.splice(this.countBelow(priority), 0, priority);
    }
    queue.enqueue({ request, priority, arrival });
  }

  takeFirst(): Request | undefined {
    const queue = this.highestQueue();
    const place = queue?.next();
    if (place !== undefined && queue?.size === 0) {
      this.queues.delete(place.priority);
      this.priorities.pop();
    }
    return place?.request;
  }

  private highestQueue(): Scheduler<Place> | undefined {
    const highest = this.priorities.at(-1);
    return highest === undefined ? undefined : this.queues.get(highest);
  }

  /** A binary search. */
  private countBelow(priority: number): number {
    let low = 0;
    let high = this.priorities.length;
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if ((this.priorities[middle] ?? priority) < priority) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

export function compareRanks(one: Rank, other: Rank): number {
  return other.priority - one.priority || one.arrival - other.arrival;
}

export function priorityInLine({ priority, retries }: Request): number {
  return retries > 0 ? Math.min(priority, 0) : priority;
}
