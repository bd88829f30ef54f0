import type { Request } from "#http";

/** A request that carried or got cookies. The disk answered it, so the site has not seen it. */
export interface Hit {
  request: Request;
  entryName: string;
  status: number;
  setCookieLines: string[];
  /** Its place in the order of this run. */
  tick: number;
  /** The hits that must be repeated before this one. */
  needs: Hit[];
  repeating?: Promise<void>;
  isRepeated?: boolean;
}
