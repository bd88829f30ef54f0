// The entries on disk. cacache writes each whole or not at all, names files by hashes, and lets
// several processes share a folder.
import { createRequire } from "node:module";
import type * as Cacache from "cacache";
import once from "es-toolkit/compat/once";
import type { Reactor, Timer } from "#loop";
import type { KeptReply } from "#stores/cache/cache";
import { makePrivate } from "#stores/cache/folder";
import { ALGORITHM, readNow } from "#stores/cache/read-now";

export interface Entry extends KeptReply {
  /** The run that wrote it. */
  run: string;
  /** The Referer that was sent, if the reply's Vary header names it. */
  referer?: string;
}

/** A run that only reads never loads it. By `require`: a virtual clock would not wait for `import()`. */
const cacache = once((): typeof Cacache => createRequire(import.meta.url)("cacache"));

/** An entry is one line of JSON, and then the body. */
export class Disk {
  readonly #path: string;
  readonly #reactor: Reactor;

  constructor(path: string, reactor: Reactor) {
    this.#path = path;
    this.#reactor = reactor;
  }

  /** Undefined if there is no such entry. A damaged one is as good as none. */
  read(name: string): Entry | undefined {
    try {
      const bytes = readNow(this.#path, name);
      if (bytes === undefined) return undefined;
      const endOfLine = bytes.indexOf("\n");
      const head: Omit<Entry, "body"> = JSON.parse(bytes.toString("utf8", 0, endOfLine));
      return { ...head, body: bytes.subarray(endOfLine + 1) };
    } catch {
      return undefined;
    }
  }

  /**
   * cacache never writes the same bytes twice, even if the first file has been damaged since. The
   * entry names its run, so a page that is fetched again always gets a new file.
   */
  async write(name: string, { body, ...head }: Entry): Promise<void> {
    makePrivate(this.#path);
    const bytes = Buffer.concat([Buffer.from(`${JSON.stringify(head)}\n`), body]);
    await this.#inNoTime(cacache().put(this.#path, name, bytes, { algorithms: [ALGORITHM] }));
  }

  async remove(name: string): Promise<void> {
    const info = await this.#inNoTime(cacache().get.info(this.#path, name));
    if (info === null) return;
    await this.#inNoTime(cacache().rm.entry(this.#path, name));
    await this.#inNoTime(cacache().rm.content(this.#path, info.integrity));
  }

  /** A virtual clock would jump ahead while the disk works. A call that is always due stops that. */
  async #inNoTime<T>(work: Promise<T>): Promise<T> {
    const reactor = this.#reactor;
    if (reactor.clock.jumpTo === undefined) return work;
    let timer: Timer | undefined;
    function stayDue(): void {
      timer = reactor.callLater(0, stayDue);
    }
    stayDue();
    try {
      return await work;
    } finally {
      timer?.cancel();
    }
  }
}
