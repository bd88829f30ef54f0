// A file of JSON lines that several processes add to at once. In append mode the system puts each
// write at the end, in one piece, so they need no lock.
import * as fs from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { promisify } from "node:util";

const NEWLINE = 0x0a;
const BLOCK_BYTES = 64 * 1024;

export class SharedLines {
  readonly #appender: number;
  /** A descriptor in append mode cannot write anywhere else, so mending needs its own. */
  readonly #editor: number;
  #syncing: Promise<void> | undefined;

  constructor(path: string, mode?: number) {
    this.#appender = fs.openSync(path, "a", mode);
    this.#editor = fs.openSync(path, "r+");
  }

  get size(): number {
    return fs.fstatSync(this.#appender).size;
  }

  /** When it returns, the line is in the file, whatever becomes of this process. */
  append(json: string): void {
    const line = Buffer.from(`${json}\n`);
    const sizeBefore = this.size;
    const written = fs.writeSync(this.#appender, line);
    if (written < line.length) throw new Error("there is no room for more");
    this.#syncing = undefined;
    // Others may have written just before us, and just after.
    const start = sizeBefore + this.#read(sizeBefore, this.size).indexOf(line);
    this.#blankTornLine(start, start + line.length);
  }

  /** Resolves when our lines would outlast a power cut too. */
  sync(): Promise<void> {
    this.#syncing ??= promisify(fs.fdatasync)(this.#appender);
    return this.#syncing;
  }

  /** The value of each whole line between two places in the file. */
  *values(from: number, to: number): Generator {
    const decoder = new StringDecoder();
    let unfinished = "";
    for (let start = from; start < to; start += BLOCK_BYTES) {
      const text = decoder.write(this.#read(start, Math.min(start + BLOCK_BYTES, to)));
      const [first = "", ...others] = text.split("\n");
      const lines = [unfinished + first, ...others];
      unfinished = lines.pop() ?? "";
      for (const line of lines) {
        const value = parseOrUndefined(line);
        if (value !== undefined) yield value;
      }
    }
  }

  close(): void {
    fs.closeSync(this.#appender);
    fs.closeSync(this.#editor);
  }

  /**
   * A process that is killed in the middle of a long write leaves half a line, which would spoil
   * ours. Its page was not acknowledged, so nothing is lost if we turn that half into spaces.
   */
  #blankTornLine(ourStart: number, ourEnd: number): void {
    const lineStart = this.#startOfLineAt(ourStart);
    if (lineStart === ourStart) return;
    const isSound = parseOrUndefined(this.#read(lineStart, ourEnd).toString()) !== undefined;
    if (isSound) return;
    const spaces = Buffer.alloc(ourStart - lineStart, " ");
    fs.writeSync(this.#editor, spaces, 0, spaces.length, lineStart);
  }

  #startOfLineAt(place: number): number {
    let end = place;
    // Nearly always the first byte that we look at is the newline.
    for (let length = 1; end > 0; length *= 2) {
      const start = Math.max(end - length, 0);
      const newline = this.#read(start, end).lastIndexOf(NEWLINE);
      if (newline >= 0) return start + newline + 1;
      end = start;
    }
    return 0;
  }

  #read(start: number, end: number): Buffer {
    const bytes = Buffer.alloc(end - start);
    fs.readSync(this.#editor, bytes, 0, bytes.length, start);
    return bytes;
  }
}

function parseOrUndefined(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
