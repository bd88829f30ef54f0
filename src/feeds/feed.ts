import { toError } from "#loop";

/** Somewhere that items go, in one format. It keeps none of them in memory. */
export interface Feed {
  /** Where the items end up: the file's real path, or a stream's name. */
  readonly target: string;
  /**
   * Await it, for room for the next item. A WriteError means that the feed is broken. Any other
   * error is about this item alone, which is left out.
   */
  write(item: object): Promise<void>;
  /** Only for a feed that others share. Resolves when the items so far are safely on disk. */
  flush?(): Promise<void>;
  /** Makes the text whole, and hands it over. Only a stream gives a promise: it has a reader. */
  close(): void | Promise<void>;
  /**
   * Ends the feed without touching a file at `target`, also after a WriteError. Gives the path of
   * the draft, if that holds items.
   */
  abandon(): string | undefined;
}

/** The disk is full, say, or the pipe is closed. */
export class WriteError extends Error {
  /** The system's name for the cause, such as "ENOSPC". */
  readonly code?: string;

  constructor(target: string, thrown: unknown) {
    const cause: NodeJS.ErrnoException = toError(thrown);
    const isNameTaken = cause.code === "EEXIST" && cause.syscall === "open";
    const reason = isNameTaken ? "another program has made it meanwhile" : cause.message;
    super(`Cannot write to ${target}: ${reason}`);
    this.code = cause.code;
  }
}
