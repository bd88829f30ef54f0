import type { Next } from "#download/chain";
import { setCookieLinesOf } from "#download/cookies/set-cookie";
import { withoutFragment, type HttpResponse, type Request } from "#http";
import { isWorthKeeping, keyOf, onlyReads } from "#stores/cache/cache";
import type { KeptReply, ReplyStore } from "#stores/cache/cache";
import { withLastingCookie } from "#stores/cache/cookie-text";
import type { Memory } from "#stores/cache/memory";
import { KEPT, type Step } from "#stores/cache/recording";
import { Renewal } from "#stores/cache/renewal";
import type { Session } from "#stores/cache/session";
import { outcomeOf, submissionKeyOf } from "#stores/cache/submission";

/** One request's way through the cache. It is also the store, as that request may see it. */
export class Visit implements ReplyStore {
  /** Stands for the Cookie header in the key. */
  readonly login: string;
  readonly #memory: Memory;
  readonly #request: Request;
  readonly #session: Session;
  readonly #renewal: Renewal;
  readonly #key: string;
  readonly #step: Step;
  readonly #isRobotsFile: boolean;
  /** True if the request has been here before, and has had its turn. */
  readonly #isBack: boolean;
  #entryName: string | undefined;
  #isSent = false;

  constructor(memory: Memory, request: Request) {
    const site = memory.siteOfOrigin(new URL(request.url).origin);
    this.#memory = memory;
    this.#request = request;
    this.#renewal = memory.renewalsBySite.get(site) ?? new Renewal(memory.disk);
    memory.renewalsBySite.set(site, this.#renewal);

    // robots.txt is the same for every login, so it stands outside the site's recordings.
    this.#isRobotsFile = !isSpiders(request) && memory.robotsUrls.has(request.url);
    this.#session = memory.sessions.of(this.#isRobotsFile ? "/robots.txt" : site);
    if (memory.isJarShared) this.#session.followed = [];
    const cookies = memory.cookieSources.ownCookiesOf(request);
    this.login = JSON.stringify([cookies, ownRefererOf(request), this.#isRobotsFile]);
    const makeKey = onlyReads(request) ? keyOf : submissionKeyOf;
    this.#key = makeKey(request, this.login);

    const expected = this.#session.takeExpected(this.#key);
    this.#isBack = expected !== undefined;
    this.#step = expected ?? this.#session.ask(this.#key, request);
  }

  /** False if the request must wait, for its turn or for one that it has got ahead of. */
  takeTurn(isAhead: boolean): boolean {
    if (this.#isBack) return true;
    const canWait = isSpiders(this.#request) && this.#request.meta.dontWait !== true;
    if (canWait && isAhead) return false;
    // One that a middleware has made has no place in the queue to go back to.
    if (!canWait) this.#session.makeWayFor(this.#step);
    return this.#session.takeTurn(this.#step);
  }

  waitForTurn(sendBack: () => void): void {
    this.#session.waitForTurn(this.#step, () => {
      this.expectAgain();
      sendBack();
    });
  }

  /** The entry that the recordings name, or else the public one, which has the step's own name. */
  async get(): Promise<KeptReply | undefined> {
    const publicName = this.#isPersonal([]) ? undefined : this.#step.name;
    const name = this.#step.entryName ?? publicName;
    const entry = name === undefined ? undefined : this.#memory.disk.read(name);
    if (entry === undefined) return undefined;
    if (entry.referer !== undefined && entry.referer !== this.#referer()) return undefined;
    if (this.#memory.isJarShared && setsCookie(entry.headers)) return undefined;
    this.#entryName = name;
    return entry;
  }

  async put(_key: string, reply: KeptReply): Promise<void> {
    const { run, disk, isJarShared } = this.#memory;
    const isPersonal = this.#isPersonal(reply.headers);
    const varies = variesBy(reply);
    // "Vary: *" says that no request can be sure of the same reply.
    if (varies.includes("*") || (isPersonal && isJarShared)) return;
    const name = isPersonal ? `${this.#step.name} ${run}` : this.#step.name;
    const referer = varies.includes("referer") ? this.#referer() : undefined;
    const headers = reply.headers.map(withLastingCookie);
    await disk.write(name, { ...reply, headers, referer, run });
    this.#entryName = name;
    if (!this.#isRobotsFile && !isJarShared) this.#session.hasNewPage = true;
  }

  send(next: Next): ReturnType<Next> {
    this.#isSent = true;
    // An entry that `get` gave may have been too large.
    this.#entryName = undefined;
    return this.#renewal.sendForReal(this.#request, next);
  }

  /** After a wait, or a failure, the request's next try is the same step. */
  expectAgain(): void {
    this.#session.expectAgain(this.#key, this.#step);
  }

  /** With no response, the download has failed. */
  end(response: HttpResponse | undefined): void {
    const entryName = this.#entryName;
    this.#memory.cookieSources.noteSet(setCookieLinesOf(response));
    this.#step.entryName = entryName;
    if (response !== undefined && entryName !== undefined) {
      this.#noteKept(entryName, response);
      if (isSpiders(this.#request)) this.#session.noteAnswered(this.#step);
      this.#session.end(this.#step, KEPT);
    } else if (!onlyReads(this.#request) || (response !== undefined && isWorthKeeping(response))) {
      this.#session.end(this.#step, outcomeOf(response));
    } else {
      this.expectAgain();
      this.#session.end(this.#step, "failed");
    }
  }

  #noteKept(entryName: string, response: HttpResponse): void {
    const request = this.#request;
    const setCookieLines = setCookieLinesOf(response);
    this.#memory.entryNamesByUrl.set(withoutFragment(request.url), entryName);
    if (this.#isSent || (setCookieLines.length === 0 && !request.headers.has("cookie"))) return;
    this.#renewal.noteHit({ request, entryName, status: response.status, setCookieLines });
  }

  #isPersonal(replyHeaders: KeptReply["headers"]): boolean {
    if (this.#isRobotsFile) return false;
    return this.#request.headers.has("cookie") || setsCookie(replyHeaders);
  }

  #referer(): string {
    return this.#request.headers.get("referer") ?? "";
  }
}

/** Every request of the spider's has a depth. */
function isSpiders(request: Request): boolean {
  return request.meta.depth !== undefined;
}

function setsCookie(headers: KeptReply["headers"]): boolean {
  return headers.some(([name]) => name.toLowerCase() === "set-cookie");
}

/** The Referer header, unless it only names the page that gave the request, or that one's origin. */
function ownRefererOf({ headers, referer = "" }: Request): string {
  const sent = headers.get("referer") ?? "";
  return referer.startsWith(sent) ? "" : sent;
}

function variesBy({ headers }: KeptReply): string[] {
  const varyHeaders = headers.filter(([name]) => name.toLowerCase() === "vary");
  const names = varyHeaders.flatMap(([, value]) => value.split(","));
  return names.map((name) => name.trim().toLowerCase());
}
