/**
 * Fetches every URL, with `limit` fetches in flight for as long as that many are left, and never more.
 * Gives the pages in the order of `urls`. Rejects if a fetch does.
 */
export async function fetchSideBySide<Page>(
  urls: string[],
  limit: number,
  fetchPage: (url: string) => Promise<Page>,
): Promise<Page[]> {
  const pages: Page[] = [];
  let nextIndex = 0;
  // Each worker is one slot: it takes the next URL the moment that its last one has arrived.
  async function work(): Promise<void> {
    while (nextIndex < urls.length) {
      const index = nextIndex++;
      pages[index] = await fetchPage(urls[index]!);
    }
  }
  const workers = Array.from({ length: Math.min(limit, urls.length) }, work);
  await Promise.all(workers);
  return pages;
}
