// A POST and its like are always sent. But one may be a login, so it is a step like any other.
import { hash, randomUUID } from "node:crypto";
import { withoutFragment, type HttpResponse, type Request } from "#http";
import { keyOf } from "#stores/cache/cache";
import type { Memory } from "#stores/cache/memory";
import { parentUrlOf } from "#stores/cache/session";

/** Signs of a token that the site may accept only once, or only for a while. */
const MIGHT_HOLD_TOKEN = /type\s*=\s*["']?hidden|[cx]srf/i;

export function submissionKeyOf(request: Request, login: string): string {
  return keyOf(request, login + hash("sha256", request.body ?? ""));
}

/** The reply counts too, since the same password may be accepted today and refused tomorrow. */
export function outcomeOf(response: HttpResponse | undefined): string {
  // With no reply, nobody knows what the site has done, so no other run may count as the same.
  if (response === undefined) return randomUUID();
  const { status, headers, body } = response;
  return hash("sha256", JSON.stringify([status, headers.get("location"), hash("sha256", body)]));
}

/** The next run must fetch the page of the form afresh, or it would send a token that is spent. */
export async function forgetForm(memory: Memory, request: Request): Promise<void> {
  const { entryNamesByUrl, disk } = memory;
  const parentUrl = withoutFragment(parentUrlOf(request) ?? "");
  const name = entryNamesByUrl.get(parentUrl);
  if (name === undefined) return;
  // One look is enough, however many forms the page gives.
  entryNamesByUrl.delete(parentUrl);
  const entry = disk.read(name);
  if (entry === undefined) return;
  const cookies = entry.headers.filter(([header]) => header.toLowerCase() === "set-cookie");
  const source = JSON.stringify(cookies) + entry.body.toString("latin1");
  if (MIGHT_HOLD_TOKEN.test(source)) await disk.remove(name);
}
