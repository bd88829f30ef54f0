// The types of messages.ts that name none of its classes.
import type { HeadersInit } from "node-fetch";

/** One scraped record. */
export type Item = Record<string, unknown>;
/** An interface or a class is no `Item` to TypeScript, so also take any object but a list or promise. */
export type TypedItem = object & {
  [Symbol.iterator]?: never;
  [Symbol.asyncIterator]?: never;
  then?: never;
};

/** A callback's second argument. With `unknown` for `any`, TypeScript would refuse an interface. */
// oxlint-disable-next-line typescript/no-explicit-any
export type CbKwargs = Record<string, any>;

/** Notes that travel with a request. These four are ours, and any other name is the spider's. */
export interface Meta {
  /** How many links lie between a start page and this one. */
  depth?: number;
  /** The index of the CrawlSpider's rule that took the link. */
  rule?: number;
  linkText?: string;
  /** False keeps a CrawlSpider from following this page's links. */
  follow?: boolean;
  [name: string]: unknown;
}

/** What a server sent. */
export interface Reply {
  status?: number;
  headers?: HeadersInit;
  body?: Uint8Array;
}

export type DownloadErrorKind =
  | "network"
  | "timeout"
  | "size"
  | "encoding"
  | "status"
  | "redirect"
  | "robots"
  | "middleware";
