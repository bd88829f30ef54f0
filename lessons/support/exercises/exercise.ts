/** What each NN.ts of this folder exports. The exercise's rules are the names of the tests in test/NN.test.ts. */
export interface Exercise {
  title: string;
  /** The finished file, from the root of the repository. */
  file: string;
  /** The declarations whose bodies the starter leaves out. */
  cut: string[];
  /** A cut body stays as given code from the line that holds this text, if it has such a line. */
  givenFrom?: string;
  hints: [nudge: string, idea: string, outline: string];
  wrongAnswers: WrongAnswer[];
}

/** A likely mistake, as one edit to the finished file. `npm run proof` shows that the tests reject it. */
export interface WrongAnswer {
  mistake: string;
  /** The text to replace, which the finished file must hold exactly once, and its replacement. */
  edit: [from: string, to: string];
  /** A few words of the first rule that it breaks. */
  rule: string;
  /** Something more that the feedback must say, such as what a hang is waiting for. */
  says?: string;
}
