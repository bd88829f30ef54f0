import type { Recording } from "#cli/replay/recording";

/** A URL in two parts, so that each can be shortened at the end that matters least. */
export interface Name {
  /** Empty for the crawl's only site. */
  site: string;
  path: string;
}

const ORIGIN = /^https?:\/\/[^/]*/;

/** Gives the function that names an address: by its path alone, if only one site was asked. */
export function createNamer({ urls, requests }: Recording): (address: number) => Name {
  const origins = new Set(requests.map(({ address }) => originOf(urls[address] ?? "")));
  const [home] = origins.size === 1 ? origins : [];
  return (address) => {
    const url = urls[address] ?? "";
    const origin = originOf(url);
    const path = readable(url.slice(origin.length));
    if (origin === home) return { site: "", path };
    // The scheme is shown only where nothing else would tell two sites apart.
    const site = origin.replace(/^https?:\/\//, "");
    const twin = origin.startsWith("https:") ? `http://${site}` : `https://${site}`;
    return { site: origins.has(twin) ? origin : site, path };
  };
}

function originOf(url: string): string {
  return ORIGIN.exec(url)?.[0] ?? "";
}

/** Spells `%E6%96%B0` as a letter. What is invisible, or could reorder the line, stays escaped. */
export function readable(url: string): string {
  return url.replace(/(%[89a-f][\da-f])+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes).replace(/[\p{C}\p{Z}]/gu, encodeURIComponent);
    } catch {
      // They are bytes of some other encoding.
      return escapes;
    }
  });
}
