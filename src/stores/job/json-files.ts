// The small files that lie beside a job's database.
import * as fs from "node:fs";
import { join } from "node:path";
import { damaged } from "#stores/job/errors";

export function readJson<T>(folder: string, name: string): Partial<T> {
  const text = fs.readFileSync(join(folder, name), "utf8");
  try {
    return { ...JSON.parse(text) };
  } catch {
    throw damaged(folder, `${name} is not JSON`);
  }
}

/** Writes a small JSON file. Whenever the process dies, it is the old file or the whole new one. */
export function writeWhole(path: string, value: object): void {
  const text = `${JSON.stringify(value, null, 2)}\n`;
  fs.writeFileSync(`${path}.part`, text, { mode: 0o600, flush: true });
  fs.renameSync(`${path}.part`, path);
}
