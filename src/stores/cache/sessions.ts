// Each site has a folder of recordings. Each is a file of JSON, whose name begins with its time.
import { hash, randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { siteOf } from "#download/cookies/cookie";
import type { Request } from "#http";
import { Recording } from "#stores/cache/recording";
import { Session } from "#stores/cache/session";

/** A run reads all the recordings of a site, so only the newest are kept. */
const MOST_RECORDINGS = 20;

/** The Session of each site, from its first request until its recording is saved. */
export class Sessions {
  readonly bySite = new Map<string, Session>();
  readonly #storePath: string;

  constructor(storePath: string) {
    this.#storePath = storePath;
  }

  of(site: string): Session {
    const session = this.bySite.get(site) ?? new Session(this.#filesOf(site).flatMap(read));
    this.bySite.set(site, session);
    return session;
  }

  /** Writes each new recording whole or not at all, and then removes those that it outdates. */
  save(stillQueued: Iterable<Request>): void {
    const worthSaving = new Map([...this.bySite].filter(([, session]) => session.hasNewPage));
    if (worthSaving.size === 0) return;
    for (const request of stillQueued) {
      worthSaving.get(siteOf(new URL(request.url)))?.noteLeftOver(request);
    }
    for (const [site, session] of worthSaving) {
      fs.mkdirSync(this.#folderOf(site), { recursive: true });
      const draft = join(this.#folderOf(site), `${Date.now()}-${randomUUID()}`);
      fs.writeFileSync(draft, JSON.stringify([...session.steps, ...session.leftOver]));
      fs.renameSync(draft, `${draft}.json`);
      const replaced = session.followed.filter(({ isAtEnd }) => isAtEnd);
      for (const { file } of replaced) fs.rmSync(file, { force: true });
      const oldest = this.#filesOf(site).slice(MOST_RECORDINGS);
      for (const file of oldest) fs.rmSync(file, { force: true });
    }
  }

  #folderOf(site: string): string {
    return join(this.#storePath, "recordings", hash("sha256", site));
  }

  /** The newest comes first. */
  #filesOf(site: string): string[] {
    const folder = this.#folderOf(site);
    const names = namesIn(folder).filter((name) => name.endsWith(".json"));
    const files = names.map((name) => join(folder, name));
    return files.toSorted().toReversed();
  }
}

/** A folder that is missing or damaged holds none. */
function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}

/** A list of one, or of none if the file is damaged. */
function read(file: string): Recording[] {
  try {
    return [new Recording(file, JSON.parse(fs.readFileSync(file, "utf8")))];
  } catch {
    return [];
  }
}
