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
  const spellings = urls.map(respell);

  /** If the recording has several spellings of it, the one that was typed wins. */
  function speltAs(wanted: string): number[] {
    const spelling = respell(wanted);
    const alike = [...urls.keys()].filter((address) => isNamedBy(spellings[address], spelling));
    const same = alike.filter((address) => isNamedBy(urls[address], wanted));
    return same.length > 0 ? same : alike;
  }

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
    const exacts = speltAs(wanted);
    const matches = [...new Set([...exacts, ...holding(fold(wanted).split(/\s+/))])];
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
function isNamedBy(url: string | undefined, name: string): boolean {
  if (url === undefined || !url.endsWith(name)) return false;
  const leftOut = url.slice(0, url.length - name.length);
  if (/^(https?:\/\/)?$/.test(leftOut)) return true;
  return name.startsWith("/") && /^https?:\/\/[^/]+$/.test(leftOut);
}

/** One spelling for URLs that differ only in their escapes, or in the order of their query. */
function respell(url: string): string {
  const mark = url.indexOf("?");
  if (mark === -1) return withoutEscapes(url);
  const parameters = withoutEscapes(url.slice(mark + 1)).split("&");
  return `${withoutEscapes(url.slice(0, mark))}?${parameters.sort().join("&")}`;
}

/** A page, Node and a browser may each escape other characters. One such as %2F has to stay. */
function withoutEscapes(text: string): string {
  const inUpperCase = text.replace(/%[\da-f]{2}/gi, (escape) => escape.toUpperCase());
  return readable(inUpperCase).replace(/%[2-7][\dA-F]/g, decodeURI);
}

function fold(text: string): string {
  return withoutEscapes(text).toLowerCase();
}
