import { hash } from "node:crypto";
import type { HttpResponse, Request } from "#http";
import { isWorthKeeping, type KeptReply, type ReplyStore } from "#stores/cache/cache";
import { setCookieLinesOf, withMaxAge } from "#stores/cache/cookie-text";
import type { Hit } from "#stores/cache/hit";
import type { Memory } from "#stores/cache/memory";
import type { Answer, Step } from "#stores/cache/progress";
import { needsOf } from "#stores/cache/renewal";
import { entryNameOf, type Place } from "#stores/cache/shelves";
import { BY_CRAWLER, BY_START, fitOf, type Fit, type Past, type Story } from "#stores/cache/story";

/** The store as one request sees it: it holds only the entries whose story fits this request's. */
export class Visit implements ReplyStore {
  /** Stands for the Cookie header in the key. */
  readonly login: string;
  readonly #memory: Memory;
  readonly #request: Request;
  readonly #parent: Answer | undefined;
  readonly #past: Past;
  readonly #askedAt: number;
  readonly #submitted: string;
  #place: Place | undefined;
  #isHit = false;
  /** Set once there is a reply that stands, from the disk or from the site. */
  #step: Step | undefined;

  constructor(memory: Memory, request: Request) {
    const { progress, sessions, cookieSources } = memory;
    const session = sessions.find(request.url);
    const scheduling = progress.schedulingOf(request.url);
    this.#memory = memory;
    this.#request = request;
    this.#askedAt = progress.tick;
    this.#submitted = session?.submitted ?? "";
    this.#parent = progress.parentOf(request);
    this.#past = {
      parent: this.#parent?.step,
      scheduledAt: scheduling?.at ?? progress.tick,
      allDoneBefore: scheduling?.allDoneBefore ?? progress.tick,
      changes: session?.changes ?? [],
      referer: request.headers.get("referer"),
    };
    const cookies = cookieSources.ownCookiesOf(request);
    this.login = JSON.stringify([cookies, this.#submitted, ownRefererOf(request)]);
  }

  async get(key: string): Promise<KeptReply | undefined> {
    const { progress, shelves } = this.#memory;
    progress.noteAsked(this.#request.url, key);
    this.#place = shelves.take(key, (story) => this.#fitOf(story));
    this.#step = this.#place.entry?.story.step;
    return this.#place.entry;
  }

  async put(key: string, reply: KeptReply): Promise<void> {
    const step = this.#stepOf(key, reply);
    this.#step = step;
    const varies = variesBy(reply);
    // "Vary: *" says that no request can be sure of the same reply.
    if (this.#place === undefined || varies.includes("*") || this.#mayHaveMetLogin()) return;
    if (this.#memory.isJarShared && step.isPersonal) return;
    const story = { ...this.#past, step, variesByReferer: varies.includes("referer") };
    const headers = reply.headers.map(withLastingCookie);
    await this.#memory.disk.write(entryNameOf(this.#place), { ...reply, headers, story });
  }

  /** An entry that `get` gave is no hit until this is called, since it may be too large. */
  acceptHit(): void {
    this.#isHit = true;
  }

  /** Notes how the request ended. With no response, the download has failed. */
  end(response: HttpResponse | undefined): void {
    const { progress, shelves, sessions, cookieSources } = this.#memory;
    const { url, headers } = this.#request;
    const place = this.#place;
    const step = this.#step;
    if (place === undefined) return;
    const setCookieLines = setCookieLinesOf(response);
    cookieSources.noteSet(setCookieLines);
    if (!this.#isHit) sessions.find(url)?.standIns.noteDownload(setCookieLines);
    if (response === undefined || step === undefined || !isWorthKeeping(response)) {
      shelves.giveBack(place);
      return;
    }

    const entryName = entryNameOf(place);
    const hasCookies = setCookieLines.length > 0 || headers.has("cookie");
    const hit = this.#isHit && hasCookies ? this.#noteHit(entryName, response) : undefined;
    progress.noteAnswer(url, { step, entryName, lastHit: hit ?? this.#parent?.lastHit });
    if (!hasCookies) return;
    const change = { step, url, key: place.key, givenBy: this.#givenBy() };
    sessions.findOrStart(url).noteChange(change, setCookieLines, hit);
  }

  #fitOf(story: Story): Fit {
    const { progress, isJarShared } = this.#memory;
    if (isJarShared && story.step.isPersonal) return "none";
    return fitOf(story, this.#past, progress);
  }

  #noteHit(entryName: string, response: HttpResponse): Hit {
    const { progress, sessions } = this.#memory;
    const hit = {
      request: this.#request,
      entryName,
      status: response.status,
      setCookieLines: setCookieLinesOf(response),
      tick: progress.nextTick(),
      needs: needsOf(this.#memory, this.#request, this.#parent?.lastHit),
    };
    sessions.findOrStart(this.#request.url).standIns.noteHit(hit);
    return hit;
  }

  #stepOf(key: string, { headers }: KeptReply): Step {
    const { parent } = this.#past;
    const route = parent?.isPersonal ? parent.id : "";
    const setsCookie = headers.some(([name]) => name.toLowerCase() === "set-cookie");
    return {
      id: hash("sha256", route + key, "base64"),
      run: this.#memory.progress.run,
      askedAt: this.#askedAt,
      isPersonal: setsCookie || this.#request.headers.has("cookie"),
    };
  }

  /** If a POST was under way beside this request, nobody knows which the site saw first. */
  #mayHaveMetLogin(): boolean {
    const session = this.#memory.sessions.find(this.#request.url);
    if (session === undefined || !this.#request.headers.has("cookie")) return false;
    return session.submissionsUnderWay > 0 || session.submitted !== this.#submitted;
  }

  #givenBy(): string {
    // Every request of the spider's has a depth.
    if (this.#request.meta.depth === undefined) return BY_CRAWLER;
    return this.#past.parent?.id ?? BY_START;
  }
}

function withLastingCookie([name, value]: [string, string]): [string, string] {
  return [name, name.toLowerCase() === "set-cookie" ? withMaxAge(value) : value];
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
