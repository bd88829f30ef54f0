// Reads what cacache has written. Its own `get` goes to Node's thread pool nine times for one entry,
// which is slower than a download from loopback, and it has no synchronous form. The layout of its
// folder is versioned, by the names "index-v5" and "content-v2".
import { hash } from "node:crypto";
import { readFileSync } from "node:fs";

export const ALGORITHM = "sha256";

/** The bytes that were last put under the key, if not removed. Throws if missing or damaged. */
export function readNow(storePath: string, key: string): Buffer | undefined {
  const indexFile = `${storePath}/index-v5/${toPath(hash("sha256", key))}`;
  // Each `put` and each `rm` adds a line: a checksum, a tab, and a record in JSON.
  const lines = readFileSync(indexFile, "utf8");
  const record: { integrity: string | null } = JSON.parse(lines.slice(lines.lastIndexOf("\t")));
  if (record.integrity === null) return undefined;

  const inBase64 = record.integrity.replace(`${ALGORITHM}-`, "");
  const digest = Buffer.from(inBase64, "base64").toString("hex");
  const contentFile = `${storePath}/content-v2/${ALGORITHM}/${toPath(digest)}`;
  const bytes = readFileSync(contentFile);
  if (hash(ALGORITHM, bytes) !== digest) throw new Error(`${contentFile} is damaged`);
  return bytes;
}

/** Two levels of folders keep each one small. */
function toPath(digest: string): string {
  return `${digest.slice(0, 2)}/${digest.slice(2, 4)}/${digest.slice(4)}`;
}
