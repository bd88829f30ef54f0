// Which failures may be gone if we ask again, and when it is safe to ask.
import { NeverSent } from "#download/errors";
import { UnreadableReply } from "#download/network/unreadable-reply";
import { DownloadError } from "#http";

/** The statuses that mean "not now" rather than "no". */
export const TEMPORARY_STATUSES = [408, 429, 500, 502, 503, 504, 522, 524];
/** Sending one of these twice has the same effect as sending it once. */
const REPEATABLE_METHODS = ["GET", "HEAD", "PUT", "DELETE", "OPTIONS", "TRACE"];
/** With these, the server says that it has not acted on the request. */
const TURNED_AWAY_STATUSES = [408, 429, 503];
/** Node's codes for a connection that was never made. */
const NEVER_CONNECTED = /\b(ECONNREFUSED|ENOTFOUND|EAI_AGAIN)\b/;

/** Whether another try might succeed. */
export function isTemporary(error: unknown): boolean {
  if (!(error instanceof DownloadError) || error instanceof UnreadableReply) return false;
  if (error.kind === "robots") return isTemporary(error.cause);
  if (error.kind === "status") return TEMPORARY_STATUSES.includes(error.response?.status ?? 0);
  return error.kind === "network" || error.kind === "timeout";
}

/** False if the server may have acted on the request, and would act again: an order placed twice. */
export function isSafeToRepeat(error: DownloadError): boolean {
  if (REPEATABLE_METHODS.includes(error.request.method)) return true;
  // It was robots.txt that failed, so the request itself has not been sent.
  if (error.kind === "robots") return true;
  if (error instanceof NeverSent) return true;
  if (error.response) return TURNED_AWAY_STATUSES.includes(error.response.status);
  const code = Object(error.cause).code ?? error.message;
  return NEVER_CONNECTED.test(code);
}
