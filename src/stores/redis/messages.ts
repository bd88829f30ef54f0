// What a worker and the scripts in scripts.ts say to each other, as JSON.
import type { Claim } from "#queue/visit-filter";
import type { Census } from "#stores/redis/lookout";

/** A request that has been given out: its id, and the BullMQ job that it travels as. */
export interface Ticket {
  id: string;
  jobId: string;
}

/** A queued request, with what the scripts need to put it in its line. */
export interface Entry {
  host: string;
  priority: number;
  parcel: string;
}

export interface Addition {
  kind: "add";
  /** With no entry, the request is only marked as seen. */
  entry?: Entry;
  /** The ms until a retry joins its line. */
  wait: number;
  claim?: Claim;
  /** A start request's key. Of all additions with one key, only the first counts. */
  start?: string;
}

export type Change =
  | Addition
  | { kind: "acknowledge"; id: string }
  | ({ kind: "handBack" } & Ticket)
  | { kind: "endStarts" }
  | { kind: "notePage" };

/** "given" is for a start request that another worker has put in. */
export type Verdict = "done" | "duplicate" | "given";

/** How one host stands in this worker's slots. It is held while we fetch its robots.txt. */
export interface HostLoad {
  inFlight: number;
  isHeld: boolean;
}

/** With no ticket, `wait` is the ms until the next host is ready, if any has a line. */
export interface Offer {
  ticket?: Ticket;
  wait?: number;
}

export interface Progress extends Census {
  /** Whether any worker but this one has got a page. */
  othersHavePages: boolean;
}
