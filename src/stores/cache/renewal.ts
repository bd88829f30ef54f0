// A cookie from the disk is never sent to the site. Its session may have lapsed, or somebody may
// have logged in to it since. It goes into the jar, but only as a stand-in.
//
// While every request is a hit, that costs nothing. Before one goes to the site, the hits that led
// up to it are repeated for real, oldest first. That begins a session of this run's own, and does in
// it what the crawl believes it has done. The request then goes with that session's cookies.
import type { Next } from "#download/chain";
import { NeverSent } from "#download/errors";
import { HttpResponse, type Request } from "#http";
import { toError } from "#loop";
import { isWorthKeeping } from "#stores/cache/cache";
import { setCookieLinesOf } from "#stores/cache/cookie-text";
import type { Hit } from "#stores/cache/hit";
import type { Memory } from "#stores/cache/memory";

/** What a request needs directly: the last hit on its route, and the hits that set its cookies. */
export function needsOf(memory: Memory, request: Request, lastOnRoute: Hit | undefined): Hit[] {
  const setters = memory.sessions.find(request.url)?.standIns.settersOf(request) ?? [];
  return lastOnRoute === undefined ? setters : [lastOnRoute, ...setters];
}

/** Sends a request to the site, in a session that this run has begun. */
export async function sendForReal(memory: Memory, request: Request, next: Next): ReturnType<Next> {
  const needs = needsOf(memory, request, memory.progress.parentOf(request)?.lastHit);
  const possibleLogins = memory.sessions.find(request.url)?.changeHits ?? [];
  try {
    for (const hit of stillToRepeat([...needs, ...possibleLogins])) {
      await repeatOnce(memory, hit, next);
    }
  } catch (thrown) {
    throw new NeverSent("network", toError(thrown).message, request);
  }
  return sendRenewed(memory, request, next);
}

/** These hits and all that they need, oldest first, without those that have been repeated. */
function stillToRepeat(hits: Hit[]): Hit[] {
  const found = new Set(hits.filter((hit) => !hit.isRepeated));
  // A loop over a Set also visits what is added meanwhile.
  for (const hit of found) {
    for (const needed of hit.needs) if (!needed.isRepeated) found.add(needed);
  }
  return [...found].sort((one, other) => one.tick - other.tick);
}

/** Requests that need the same hit share one repeat. After a failure, the next one tries again. */
async function repeatOnce(memory: Memory, hit: Hit, next: Next): Promise<void> {
  try {
    hit.repeating ??= repeat(memory, hit, next);
    await hit.repeating;
    hit.isRepeated = true;
  } catch (thrown) {
    hit.repeating = undefined;
    const reason = toError(thrown).message;
    const problem = `The cache must ask for ${hit.request.url} again, to renew its cookies`;
    throw new Error(`${problem}, and that failed: ${reason}`, { cause: thrown });
  }
}

async function repeat(memory: Memory, hit: Hit, next: Next): Promise<void> {
  const { disk, sessions, cookieSources } = memory;
  const { standIns, tokens } = sessions.findOrStart(hit.request.url);
  const fresh = await sendRenewed(memory, hit.request, next);
  if (!(fresh instanceof HttpResponse)) throw new Error("It gave no reply");

  if (fresh.status >= 400 && fresh.status !== hit.status) {
    // If the page has gone for good, the next run should find that out for itself.
    if (isWorthKeeping(fresh)) await disk.remove(hit.entryName);
    throw new Error(`Status ${fresh.status}`);
  }
  const setCookieLines = setCookieLinesOf(fresh);
  cookieSources.noteSet(setCookieLines);
  standIns.noteRepeat(hit, setCookieLines);
  const kept = disk.read(hit.entryName);
  if (kept === undefined) return;
  const keptSource = { setCookieLines: hit.setCookieLines, body: kept.body };
  tokens.noteRepeat(keptSource, { setCookieLines, body: fresh.body });
}

function sendRenewed({ sessions }: Memory, request: Request, next: Next): ReturnType<Next> {
  const session = sessions.find(request.url);
  if (session === undefined) return next(request);
  const { standIns, tokens } = session;
  return standIns.sendWithRealCookies(request, (sent) => tokens.sendWithFreshTokens(sent, next));
}
