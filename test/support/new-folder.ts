import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const root = mkdtempSync(join(tmpdir(), "cache-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));
let folders = 0;

/** The path of a folder that does not exist yet. It goes when the process ends. */
export function newFolder() {
  folders += 1;
  return join(root, String(folders));
}
