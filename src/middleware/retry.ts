import type { Events } from "#engine";
import { DownloadError, Request, type Middleware } from "#http";

/** The statuses that mean "not now" rather than "no". */
const PASSING_STATUSES = [408, 429, 500, 502, 503, 504, 522, 524];

/** Tries again after a failure that may pass. The request keeps its slot, and the throttle sets the pace. */
export function retry(retryTimes: number, events: Events): Middleware {
  return async (request, next) => {
    for (let retries = 0; retries < retryTimes; retries += 1) {
      try {
        const result = await next(request);
        if (result instanceof Request || !PASSING_STATUSES.includes(result.status)) return result;
        events.report("retried", request, `HTTP status ${result.status}`);
      } catch (error) {
        if (!(error instanceof DownloadError && ["network", "timeout"].includes(error.kind))) throw error;
        events.report("retried", request, error.message);
      }
    }
    return next(request);
  };
}
