// A form's token is good only in the session that got the form. So one that a spider has copied from
// a hit is swapped for the word that stands in the same place in the hit's repeat.
import { unescape } from "node:querystring";
import { sendWithHeaders, type HeaderChanges } from "#download/borrowed-headers";
import type { Next } from "#download/chain";
import { pairOf } from "#download/cookies/cookie";
import type { Request } from "#http";

/** Only a header or field with such a name is changed. Any other may be the spider's own choice. */
const TOKEN_NAME = /[cx]srf|token|nonce/i;
/** Each has two groups: a field's name with what follows it, and the value. */
const FORM_FIELD = /(?<=^|&)([^&=]+=)([^&]*)/g;
const JSON_FIELD = /("[\w-]+"\s*:\s*")([^"]*)/g;
const LONG_WORD = /[\w+/%.:-]{8,}=*/g;
/** A word's place is known by this many characters before it. */
const LEAD_LENGTH = 16;

/** The parts of a reply in which a spider may find a token. */
export interface TokenSource {
  setCookieLines: string[];
  body: Buffer;
}

export class Tokens {
  readonly #freshByKept = new Map<string, string>();

  noteRepeat(kept: TokenSource, fresh: TokenSource): void {
    const freshWords = wordsByPlace(fresh);
    for (const [place, words] of wordsByPlace(kept)) {
      for (const [index, word] of words.entries()) {
        const freshWord = freshWords.get(place)?.[index];
        if (freshWord === undefined || freshWord === word) continue;
        this.#noteSwap(word, freshWord);
        this.#noteSwap(unescape(word), unescape(freshWord));
      }
    }
  }

  sendWithFreshTokens(request: Request, next: Next): ReturnType<Next> {
    if (this.#freshByKept.size === 0) return next(request);
    const changes: HeaderChanges = {};
    for (const [name, value] of request.headers) {
      const fresh = this.#freshFor(name, value);
      if (fresh !== undefined) changes[name] = fresh;
    }
    return sendWithHeaders(request, changes, (sent) => next(this.#withFreshFields(sent)));
  }

  #noteSwap(kept: string, fresh: string): void {
    // A piece of a string keeps the whole page in memory, and a copy does not.
    this.#freshByKept.set(structuredClone(kept), structuredClone(fresh));
  }

  #freshFor(name: string, value: string): string | undefined {
    return TOKEN_NAME.test(name) ? this.#freshByKept.get(value) : undefined;
  }

  #withFreshFields(request: Request): Request {
    if (typeof request.body !== "string") return request;
    const asForm = request.body.replace(FORM_FIELD, (field, name: string, value: string) => {
      const fresh = this.#freshFor(name, unescape(value));
      return fresh === undefined ? field : name + encodeURIComponent(fresh);
    });
    const body = asForm.replace(JSON_FIELD, (_field, name: string, value: string) => {
      return name + (this.#freshFor(name, value) ?? value);
    });
    return body === request.body ? request : request.replace({ body });
  }
}

/** The long words of a reply. A cookie's place is its name, and any other's the text before it. */
function wordsByPlace({ setCookieLines, body }: TokenSource): Map<string, string[]> {
  const words = new Map<string, string[]>();
  for (const { name, value } of setCookieLines.map(pairOf)) words.set(name, [value]);
  const text = body.toString("latin1");
  for (const match of text.matchAll(LONG_WORD)) {
    const lead = text.slice(Math.max(0, match.index - LEAD_LENGTH), match.index);
    const withSameLead = words.get(lead) ?? [];
    withSameLead.push(match[0]);
    words.set(lead, withSameLead);
  }
  return words;
}
