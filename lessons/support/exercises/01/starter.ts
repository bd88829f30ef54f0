/**
 * Fetches every URL, with `limit` fetches in flight for as long as that many are left, and never
 * more. Gives the pages in the order of `urls`. Rejects if a fetch does. `limit` is 1 or more.
 *
 * The compiler is strict here: `urls[index]` has the type `string | undefined`.
 */
export async function fetchSideBySide<Page>(
  urls: string[],
  limit: number,
  fetchPage: (url: string) => Promise<Page>,
): Promise<Page[]> {
  throw new Error("TODO: write fetchSideBySide");
}

/**
 * `fetchLinks(url)` downloads a page and gives the URLs on it.
 *
 * Fetches `startUrl`, the links that it gives, their links, and so on, with up to `limit` fetches
 * in flight. Gives the number of pages. Rejects if a fetch does. No URL is linked to twice.
 */
export async function followLinks(
  startUrl: string,
  limit: number,
  fetchLinks: (url: string) => Promise<string[]>,
): Promise<number> {
  throw new Error("TODO: write followLinks");
}
