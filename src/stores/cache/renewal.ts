// A cookie from the disk is never sent to the site. Its session may have lapsed, or somebody may
// have logged in to it since. It goes into the jar, but only as a stand-in.
//
// While every request is a hit, that costs nothing. Before one goes to the site, the hits so far
// are repeated for real, oldest first. That begins a session of this run's own, and does in it what
// the crawl believes it has done. The request then goes with that session's cookies.
import type { Next } from "#download/chain";
import { setCookieLinesOf } from "#download/cookies/set-cookie";
import { NeverSent } from "#download/errors";
import { HttpResponse, type Request } from "#http";
import { toError } from "#loop";
import { isWorthKeeping } from "#stores/cache/cache";
import type { Disk } from "#stores/cache/disk";
import { StandIns, type Hit } from "#stores/cache/stand-ins";
import { Tokens } from "#stores/cache/tokens";

/** A page that has gone is no sign that the session was refused. */
const GONE_STATUSES = [404, 410];

/** Sends the requests for one site. */
export class Renewal {
  readonly #disk: Disk;
  readonly #standIns = new StandIns();
  readonly #tokens = new Tokens();
  /** The hits that the site has not seen, oldest first. */
  readonly #unseen = new Set<Hit>();
  #repeating: Promise<void> | undefined;

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  noteHit(hit: Hit): void {
    this.#unseen.add(hit);
  }

  /** Sends the request in a session that this run has begun. */
  async sendForReal(request: Request, next: Next): ReturnType<Next> {
    if (this.#unseen.size > 0) await this.#catchUp(request, next);
    const result = await this.#sendRenewed(request, next);
    if (result instanceof HttpResponse) this.#standIns.noteDownload(result);
    return result;
  }

  /** Requests that come together share the repeats. After a failure, the next one tries again. */
  async #catchUp(request: Request, next: Next): Promise<void> {
    this.#repeating ??= this.#repeatAll(next).finally(() => {
      this.#repeating = undefined;
    });
    try {
      await this.#repeating;
    } catch (thrown) {
      const [hit] = this.#unseen;
      const problem = `The cache must ask for ${hit?.request.url} again, to renew its cookies`;
      const reason = toError(thrown).message;
      throw new NeverSent("network", `${problem}, and that failed: ${reason}`, request);
    }
  }

  async #repeatAll(next: Next): Promise<void> {
    // A loop over a Set also visits what is added meanwhile.
    for (const hit of this.#unseen) {
      await this.#repeat(hit, next);
      this.#unseen.delete(hit);
    }
  }

  async #repeat(hit: Hit, next: Next): Promise<void> {
    const fresh = await this.#sendRenewed(hit.request, next);
    if (!(fresh instanceof HttpResponse)) throw new Error("It gave no reply");

    if (fresh.status >= 400 && fresh.status !== hit.status) {
      // If the change is for good, the next run should find that out for itself.
      if (isWorthKeeping(fresh)) await this.#disk.remove(hit.entryName);
      if (!GONE_STATUSES.includes(fresh.status)) throw new Error(`Status ${fresh.status}`);
    }
    const setCookieLines = setCookieLinesOf(fresh);
    this.#standIns.noteRepeat(hit, setCookieLines);
    const kept = this.#disk.read(hit.entryName);
    if (kept === undefined) return;
    const keptSource = { setCookieLines: hit.setCookieLines, body: kept.body };
    this.#tokens.noteRepeat(keptSource, { setCookieLines, body: fresh.body });
  }

  #sendRenewed(request: Request, next: Next): ReturnType<Next> {
    const withTokens: Next = (sent) => this.#tokens.sendWithFreshTokens(sent, next);
    return this.#standIns.sendWithRealCookies(request, withTokens);
  }
}
