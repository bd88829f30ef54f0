// A POST and its like are always sent. But one may be a login, so the cache must hear of it.
import { hash, randomUUID } from "node:crypto";
import type { Next } from "#download/chain";
import { HttpResponse, type Request } from "#http";
import { keyOf } from "#stores/cache/cache";
import { setCookieLinesOf } from "#stores/cache/cookie-text";
import type { Memory } from "#stores/cache/memory";

/** Signs of a token that the site may accept only once, or only for a while. */
const MIGHT_HOLD_TOKEN = /type\s*=\s*["']?hidden|[cx]srf/i;

/** Sends the request, and makes it a part of the key of every later page of its site. */
export async function submit(memory: Memory, request: Request, next: Next): ReturnType<Next> {
  const hasCookies = request.headers.has("cookie");
  const session = hasCookies ? memory.sessions.findOrStart(request.url) : undefined;
  let response: HttpResponse | undefined;

  if (session !== undefined) session.submissionsUnderWay += 1;
  try {
    const result = await next(request);
    if (result instanceof HttpResponse) response = result;
    return result;
  } finally {
    // A cache that is read-only must not cost the reply.
    await forgetForm(memory, request).catch(() => {});
    if (session !== undefined) session.submissionsUnderWay -= 1;
    noteSubmission(memory, request, response);
  }
}

function noteSubmission(memory: Memory, request: Request, response?: HttpResponse): void {
  const { progress, sessions, cookieSources } = memory;
  const description = describeExchange(request, cookieSources.ownCookiesOf(request), response);
  const setCookieLines = setCookieLinesOf(response);
  cookieSources.noteSet(setCookieLines);
  const hasSession = request.headers.has("cookie") || setCookieLines.length > 0;
  if (hasSession) {
    const session = sessions.findOrStart(request.url);
    session.noteSubmission(description);
    session.standIns.noteDownload(setCookieLines);
  }

  const parentId = progress.parentOf(request)?.step.id ?? "";
  const id = hash("sha256", parentId + description, "base64");
  const step = { id, run: progress.run, askedAt: progress.tick, isPersonal: true };
  progress.noteAnswer(request.url, { step });
}

/** The reply counts too, since the same password may be accepted today and refused tomorrow. */
function describeExchange(request: Request, ownCookies: string[], response?: HttpResponse): string {
  // With no reply, nobody knows what the site has done, so no other run may count as the same.
  if (response === undefined) return randomUUID();
  const asked = [keyOf(request, ownCookies.join()), hash("sha256", request.body ?? "")];
  const answered = [response.status, response.headers.get("location")];
  return JSON.stringify([asked, answered, hash("sha256", response.body)]);
}

/** The next run must fetch the page of the form afresh, or it would send a token that is spent. */
async function forgetForm({ progress, disk }: Memory, request: Request): Promise<void> {
  const parent = progress.parentOf(request);
  const name = parent?.entryName;
  if (parent === undefined || name === undefined) return;
  // One look is enough, however many forms the page gives.
  parent.entryName = undefined;
  const entry = disk.read(name);
  if (entry === undefined) return;
  const cookies = entry.headers.filter(([header]) => header.toLowerCase() === "set-cookie");
  const source = JSON.stringify(cookies) + entry.body.toString("latin1");
  if (MIGHT_HOLD_TOKEN.test(source)) await disk.remove(name);
}
