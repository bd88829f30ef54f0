/** Starts a numbered part of a lesson's output. The text quotes a program and its output by these numbers. */
export const heading = (title: string): void => console.log(`\n── ${title}`);
