import { format } from "node:util";

/** JavaScript can throw any value. Everything here hands on an Error, whatever was thrown. */
export const toError = (thrown: unknown): Error => (thrown instanceof Error ? thrown : new Error(format(thrown)));

/** Spells control characters as %1B and the like, so that text from a page cannot steer the terminal. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, encodeURIComponent);

/** Writes to stderr. The indent keeps an error's message from forging a log line. */
export function print(message: string, error?: Error): void {
  console.error([message, ...(error?.stack?.split("\n") ?? [])].map(printable).join("\n  "));
}

/** Runs code whose throw no caller is there to catch: it is printed, and the program carries on. */
export function runGuarded(action: () => unknown): void {
  try {
    action();
  } catch (thrown) {
    print("Unhandled error:", toError(thrown));
  }
}
