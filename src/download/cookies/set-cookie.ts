import type { HttpResponse } from "#http";

/** Each Set-Cookie header apart. `headers.get` would join them with commas, which dates hold too. */
export function setCookieLinesOf(response: HttpResponse | undefined): string[] {
  // `raw` is slow, and most replies set no cookie.
  if (!response?.headers.has("set-cookie")) return [];
  return response.headers.raw()["set-cookie"] ?? [];
}
