import { createHash, randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BufferedFile } from "#feeds/buffered-file";

const HEARTBEAT_MS = 200;
const DRAFT_SUFFIX = /\.[\da-f]{8}\.part$/;

/** For somebody who must keep track of the files even if the process is killed. */
export interface DraftWatcher {
  beforeDraft(draft: string): void;
  /** The draft is whole. A throw keeps it from taking the target's place. */
  beforePublish(draft: string, target: string): void;
}

/**
 * A file in the making, under a name of its own beside its target. A rename within one folder is
 * all or nothing, so whenever the process dies, the target is the old file or the whole new one.
 */
export class Draft {
  readonly path: string;
  readonly file: BufferedFile;
  readonly #heartbeat: NodeJS.Timeout;
  readonly #watcher: DraftWatcher | undefined;
  #isOpen = true;

  constructor(
    readonly target: string,
    watcher?: DraftWatcher,
  ) {
    const name = `${stemOf(target)}.${randomBytes(4).toString("hex")}.part`;
    this.path = join(dirname(target), name);
    this.#watcher = watcher;
    watcher?.beforeDraft(this.path);
    const old = fs.statSync(target, { throwIfNoEntry: false });
    this.file = new BufferedFile(fs.openSync(this.path, "wx", old?.mode));
    if (old) this.#copyAccess(old);
    this.#heartbeat = setInterval(() => this.#beat(), HEARTBEAT_MS).unref();
  }

  /** Gives the draft its target's name. Unless it may `overwrite`, it throws if that is taken. */
  publish(overwrite: boolean): void {
    this.file.flush();
    // Otherwise a power cut could keep the new name, and lose the new contents.
    fs.fsyncSync(this.file.descriptor);
    this.close();
    this.#watcher?.beforePublish(this.path, this.target);
    // "wx" creates the file or fails, in one step. Of two runs that race, only one gets past it.
    if (!overwrite) fs.writeFileSync(this.target, "", { flag: "wx" });
    fs.renameSync(this.path, this.target);
  }

  /** Leaves the draft on disk, with what has been flushed. */
  close(): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    clearInterval(this.#heartbeat);
    fs.closeSync(this.file.descriptor);
  }

  remove(): void {
    this.close();
    fs.rmSync(this.path, { force: true });
  }

  /** A private file must stay private, and a shared one shared. */
  #copyAccess({ mode, uid, gid }: fs.Stats): void {
    try {
      fs.fchmodSync(this.file.descriptor, mode);
      fs.fchownSync(this.file.descriptor, -1, gid);
      fs.fchownSync(this.file.descriptor, uid, -1);
    } catch {
      // Only root may give a file away, and some disks keep neither modes nor owners.
    }
  }

  /** Brings the draft up to date, and shows `isBeingDrafted` that this draft's writer is alive. */
  #beat(): void {
    const now = new Date();
    try {
      this.file.flush();
      fs.futimesSync(this.file.descriptor, now, now);
    } catch {
      // A missed beat does no harm, and a failed flush is thrown again by the next write.
    }
  }
}

/**
 * Whether a live process is writing a draft of `target`. It watches for a heartbeat, because a lock
 * would outlive a process that is killed, and stand in the way of the next.
 */
export async function isBeingDrafted(target: string): Promise<boolean> {
  const patience = 4 * HEARTBEAT_MS;
  const before = lastHeartbeat(target);
  if (Date.now() - before > patience) return false;
  await sleep(patience);
  return lastHeartbeat(target) > before;
}

/** When any draft of `target` last changed, or 0 if there is none. */
function lastHeartbeat(target: string): number {
  const folder = dirname(target);
  let latest = 0;
  for (const name of fs.readdirSync(folder)) {
    const isDraft = DRAFT_SUFFIX.test(name) && name.replace(DRAFT_SUFFIX, "") === stemOf(target);
    if (!isDraft) continue;
    const stats = fs.statSync(join(folder, name), { throwIfNoEntry: false });
    latest = Math.max(latest, stats?.mtimeMs ?? 0);
  }
  return latest;
}

/** The target's name, or a hash of one so long that it leaves no room for the suffix. */
export function stemOf(target: string): string {
  const name = basename(target);
  if (Buffer.byteLength(name) <= 200) return name;
  return createHash("sha256").update(name).digest("hex");
}
