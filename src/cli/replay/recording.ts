// What the recorder writes, and the page reads. It is plain data, and imports nothing.
// An `address` is an index into `urls`, a `host` into `hosts`, a `request` or a `page` into
// `requests`, and a `rule` into `rules`. A position is a number of steps, so step 1 is `steps[0]`.
// Times are in ms from the start.

export interface Recording {
  /** Undefined for an Engine that runs without a Crawler. */
  spider?: SpiderFacts;
  slots: number;
  /** True if the queue is none of the two whose ways we know: the default, and the Scheduler. */
  hasOwnQueue: boolean;
  rules: RuleFacts[];
  /** Without fragments and passwords. */
  urls: string[];
  hosts: string[];
  requests: RequestFacts[];
  steps: Step[];
  waits: Wait[];
  sightings: Sighting[];
  /** These cover the whole crawl, even if the recording was cut. */
  totals: Totals;
}

export interface SpiderFacts {
  name: string;
  allowedDomains: string[];
  depthLimit?: number;
  pageLimit?: number;
}

export interface RuleFacts {
  /** The extractor's options that are not the defaults, as they would be written. */
  options: Record<string, string>;
  callback?: string;
  follows: boolean;
}

export type CloseReason = "finished" | "stopped" | "pageLimit";

export interface Totals {
  pages: number;
  items: number;
  time: number;
  /** Undefined if the close deferred never fired. */
  reason?: CloseReason;
}

/** How a request came about. One from a "store" was in the queue without our seeing it join. */
export type Origin =
  | { via: "start" | "store" }
  | { via: "callback" | "redirect"; page: number }
  | { via: "rule"; page: number; rule: number };

/** A request, with all its tries. */
export interface RequestFacts {
  address: number;
  host: number;
  origin: Origin;
  /** Undefined for a GET. */
  method?: string;
  /** The rule that it is under, which a redirect hands on. */
  rule?: number;
  /** The name of the spider's function that its page goes to, if there is one. */
  callback?: string;
}

export type Refusal = "duplicate" | "offsite" | "depth" | "notHttp" | "urlLength";

/** The ways in which a request leaves its slot. */
export type Ending =
  | { kind: "arrived"; status: number; wasNotSent?: boolean }
  | { kind: "redirected"; target: number; status?: number }
  | { kind: "retried"; reason: string; notBefore: number }
  | { kind: "steppedBack"; reason: string; notBefore: number }
  | { kind: "failed"; reason: string; hasErrback: boolean }
  | { kind: "disallowed"; hasErrback: boolean };

/** In a long crawl, one of these stands for `count` of its kind from one page. */
export type Repeat =
  | { kind: "item"; request: number; fields: string }
  | { kind: "itemDropped"; request: number; cause: "pipeline" | "stopped" }
  | { kind: "threw"; request: number | undefined; reason: string }
  | { kind: "dropped"; address: number; origin: Origin; cause: Refusal };

export type Happening =
  | { kind: "queued"; request: number }
  | { kind: "taken"; request: number; slot: number; sentAt?: number }
  | { kind: "robotsAsked"; request: number; address: number; movedFrom?: number }
  | { kind: "robotsRead"; request: number; crawlDelay: number; status?: number }
  | (Ending & { request: number })
  | (Repeat & { count: number })
  | { kind: "done"; request: number; items: number; requests: number; passedOver: number }
  | { kind: "warning"; reason: string }
  | { kind: "stopping"; reason: CloseReason }
  | { kind: "closed"; reason: CloseReason; leftOver: number }
  | { kind: "cut"; limit: string };

export type Step = Happening & { time: number };
export type StepOf<Kind extends Step["kind"]> = Extract<Step, { kind: Kind }>;

export type HostCause = "robots" | "retryAfter" | "failing" | "crawlDelay" | "delay" | "host";
export type CrawlCause = "stopping" | "items" | "callbacks" | "pageLimit";

/** A time during which one host, or else every host, could be sent nothing. */
export interface Wait {
  cause: HostCause | CrawlCause;
  host?: number;
  /** The length that was asked for, as by a Crawl-delay. */
  amount?: number;
  from: number;
  /** Undefined if it never ended. */
  until?: number;
  /** The positions at which it began, and at which it was over if something cut it short. */
  began: number;
  ended?: number;
}

/** Why a link on a page did not become a request. */
export type Excuse =
  | { kind: "callback" | "followLinksOff" | "threw" | "unfinished" }
  | { kind: "ruleStops"; rule: number }
  /** For each rule, the option that left the link out, or "" if none did. */
  | { kind: "rules"; options: string[] };

/** A URL turned up, and did not join the queue. */
export interface Sighting {
  address: number;
  position: number;
  origin: Origin;
  cause: Refusal | Excuse;
  /** For a duplicate, the address that it repeats, if that is spelt another way. */
  twin?: number;
  /** How many more like it came later, and were only counted. */
  more?: number;
}
