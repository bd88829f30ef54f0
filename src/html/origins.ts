// A forgotten `.get()` shows only when its item is written, and by then the spider's line has left
// the stack. So a match can note where it was made. That is slow, so only a few do, when asked.

const NOTES_AT_A_TIME = 1000;

const origins = new WeakMap<object, Error>();
let notesLeft = 0;

/** Has the next few Selectors and SelectorLists note where they are made. */
export function startNotingOrigins(): void {
  notesLeft = NOTES_AT_A_TIME;
}

export function noteOrigin(match: object): void {
  if (notesLeft === 0) return;
  notesLeft -= 1;
  origins.set(match, new Error("The match was made here"));
}

/** The stack at the time when it was made, if that was noted. */
export function originOf(match: object): string | undefined {
  return origins.get(match)?.stack;
}
