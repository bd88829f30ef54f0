// How long text is cut short. The search cuts what is typed just as the recorder cut each URL.

/** Enough to show why a crawl drops a URL of more than 8,192 characters. */
const LONGEST_URL = 8200;

export function clip(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}

/** The URL without its fragment, which names no other page. */
export function asRecorded(url: string): string {
  const fragment = url.indexOf("#");
  return clip(fragment === -1 ? url : url.slice(0, fragment), LONGEST_URL);
}
