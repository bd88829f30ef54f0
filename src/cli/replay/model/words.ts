// Sentences are kept as lists of parts, never as markup, so crawled text can only ever be text.

/** Plain words, a URL of the recording, or something that the spider's source would spell so. */
export type Part = string | { address: number } | { code: string };
export type Sentence = Part[];
export type Tone = "plain" | "busy" | "good" | "notice" | "bad" | "host";

/** A template tag: say`${link(3)} has ${count(2, "item")}.` */
export function say(
  texts: TemplateStringsArray,
  ...values: (Part | Sentence | number)[]
): Sentence {
  return texts.flatMap((text, index) => {
    const value = values[index] ?? [];
    return [text, typeof value === "number" ? String(value) : value].flat();
  });
}

export function link(address: number): Part {
  return { address };
}

export function code(text: string): Part {
  return { code: text };
}

export function joined(sentences: Sentence[], separator: string): Sentence {
  return sentences.flatMap((sentence, index) =>
    index === 0 ? sentence : [separator, ...sentence],
  );
}

export function figure(number: number): string {
  return number.toLocaleString("en");
}

export function count(number: number, noun: string): string {
  return `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** A time in ms, in the unit that suits its size. */
export function duration(time: number): string {
  if (time < 10) return `${Number(time.toFixed(1))} ms`;
  if (time < 999.5) return `${Math.round(time)} ms`;
  if (time < 119_500) return `${Number((time / 1000).toFixed(2))} s`;
  const seconds = Math.round(time / 1000);
  const minutes = `${figure(Math.floor(seconds / 60))} min`;
  return seconds % 60 === 0 ? minutes : `${minutes} ${seconds % 60} s`;
}

/** Somebody's message, without the full stop that it may or may not end in. */
export function clause(message: string): string {
  return message.trimEnd().replace(/\.$/, "");
}
