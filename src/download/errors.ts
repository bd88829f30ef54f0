import { DownloadError, type DownloadErrorKind, type Request } from "#http";
import { toError } from "#loop";

/** Leaves a DownloadError as it is, and makes anything else the `cause` of one. */
export function toDownloadError(
  kind: DownloadErrorKind,
  thrown: unknown,
  request: Request,
): DownloadError {
  if (thrown instanceof DownloadError) return thrown;
  const cause = toError(thrown);
  const error = new DownloadError(kind, cause.message, request);
  error.cause = cause;
  return error;
}

/** What had to be done first has failed, so the request may be tried again whatever its method. */
export class NeverSent extends DownloadError {}

/** A page that robots.txt forbids is no fault of anyone's, unlike a robots.txt that fails. */
export function isDisallowed(error: DownloadError): boolean {
  return error.kind === "robots" && error.cause === undefined;
}

/**
 * Thrown by a middleware that would otherwise have to wait. The slot is freed, and `again` joins
 * the queue in the request's place. It is the same request, so nothing filters or counts it anew.
 */
export class TryLater extends Error {
  constructor(
    message: string,
    readonly again: Request,
  ) {
    super(message);
  }
}

/** Like TryLater, except that whoever throws it keeps the request, and queues it when it may go. */
export class SetAside extends TryLater {}
