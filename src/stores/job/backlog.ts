// The requests that wait on disk, in a line for each host and priority. A line numbers its places
// as they are filled, so its first request can be read by key, with no search.
import TinyQueue from "tinyqueue";
import type { Journal } from "#stores/job/journal";

/** The number of a line's first place, and the number that its next arrival will get. */
interface Line {
  first: number;
  end: number;
}

export class Backlog {
  size = 0;
  readonly #journal: Journal;
  /** For each host, the priorities that have a line, the highest on top. No more is in memory. */
  readonly #priorities = new Map<string, TinyQueue<number>>();

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  /** Finds the lines that earlier runs left. */
  async load(): Promise<void> {
    for await (const { name, value } of this.#journal.scan("line")) {
      const [host = "", priority] = name.split(" ");
      const line: Line = JSON.parse(value);
      this.size += line.end - line.first;
      this.#notePriority(host, Number(priority));
    }
  }

  /** Those that have a request waiting. */
  get hosts(): Iterable<string> {
    return this.#priorities.keys();
  }

  /** The priority of the request that `takeFirst` would give. Undefined if there is none. */
  bestPriority(host: string): number | undefined {
    return this.#priorities.get(host)?.peek();
  }

  add(host: string, priority: number, text: string): void {
    const name = `${host} ${priority}`;
    const line = this.#readLine(name);
    if (line.first === line.end) this.#notePriority(host, priority);
    this.#journal.put(`waiting ${name} ${line.end}`, text);
    this.#writeLine(name, { first: line.first, end: line.end + 1 });
    this.size += 1;
  }

  /** Removes the oldest request of the host's highest priority. Undefined if it has been lost. */
  takeFirst(host: string): string | undefined {
    const name = `${host} ${this.bestPriority(host)}`;
    const line = this.#readLine(name);
    const key = `waiting ${name} ${line.first}`;
    const text = this.#journal.get(key);
    this.#journal.delete(key);
    const rest = { first: line.first + 1, end: line.end };
    this.#writeLine(name, rest);
    if (rest.first === rest.end) this.#dropBestPriority(host);
    this.size -= 1;
    return text;
  }

  #readLine(name: string): Line {
    const text = this.#journal.get(`line ${name}`);
    return text === undefined ? { first: 0, end: 0 } : JSON.parse(text);
  }

  #writeLine(name: string, line: Line): void {
    if (line.first === line.end) this.#journal.delete(`line ${name}`);
    else this.#journal.put(`line ${name}`, JSON.stringify(line));
  }

  #notePriority(host: string, priority: number): void {
    const priorities = this.#priorities.get(host) ?? new TinyQueue<number>([], higherFirst);
    priorities.push(priority);
    this.#priorities.set(host, priorities);
  }

  #dropBestPriority(host: string): void {
    const priorities = this.#priorities.get(host);
    priorities?.pop();
    if (priorities?.length === 0) this.#priorities.delete(host);
  }
}

function higherFirst(one: number, other: number): number {
  return other - one;
}
