import { asRecorded } from "#cli/replay/clip";
import { readable } from "#cli/replay/model/names";

export interface Found {
  /** The one address that is just what was typed, or the only one that holds its words. */
  exact?: number;
  /** The addresses that hold every word, the closest first. Failing any, some that look alike. */
  others: number[];
  /** True if the query names a page, and the recording does not have it. */
  isStranger: boolean;
}

/** Gives the function that looks a whole URL, a path or some words up among these URLs. */
export function createSearch(urls: readonly string[]): (query: string) => Found {
  const texts = urls.map(fold);

  function holding(words: string[]): number[] {
    const addresses = [...texts.keys()];
    const matches = addresses.filter((address) =>
      words.every((word) => texts[address]?.includes(word)),
    );
    return matches.sort((one, other) => lengthOf(one) - lengthOf(other));
  }

  function lengthOf(address: number): number {
    return texts[address]?.length ?? 0;
  }

  return (query) => {
    const whole = asWholeUrl(query.trim());
    const wanted = whole ?? asRecorded(query.trim());
    const matches = holding(fold(wanted).split(/\s+/));
    const exacts = matches.filter((address) => isSpeltAs(urls[address] ?? "", wanted));
    const isOnlyWords = whole === undefined && !wanted.startsWith("/");
    const candidates = isOnlyWords && exacts.length === 0 ? matches : exacts;
    const exact = candidates.length === 1 ? candidates[0] : undefined;
    const isStranger = whole === undefined ? matches.length === 0 : exacts.length === 0;
    if (matches.length > 0) {
      return { exact, others: matches.filter((address) => address !== exact), isStranger };
    }
    const lastPart = fold(wanted)
      .replace(/\?.*/, "")
      .split("/")
      .findLast((part) => part !== "");
    return { others: lastPart === undefined ? [] : holding([lastPart]), isStranger };
  };
}

/** As the recording would have it: normalised, with no password and no fragment. */
function asWholeUrl(query: string): string | undefined {
  if (!/^https?:\/\//i.test(query) || !URL.canParse(query)) return undefined;
  const url = new URL(query);
  url.username = "";
  url.password = "";
  return asRecorded(url.href);
}

/** The scheme may be left out, or the whole origin. */
function isSpeltAs(url: string, wanted: string): boolean {
  const whole = readable(url);
  const spellings = [
    whole,
    whole.replace(/^https?:\/\//, ""),
    whole.replace(/^https?:\/\/[^/]*/, ""),
  ];
  return spellings.includes(readable(wanted));
}

function fold(text: string): string {
  return readable(text).toLowerCase();
}
