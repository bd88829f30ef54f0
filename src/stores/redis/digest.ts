import { hash } from "node:crypto";

/** A key of the seen set. A URL may be kilobytes long, and Redis keeps everything in memory. */
export function digest(key: string): string {
  return hash("sha256", key, "base64url").slice(0, 22);
}
