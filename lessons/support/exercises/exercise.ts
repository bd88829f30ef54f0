import type { Edits } from "../edits.ts";

/**
 * What each NN/exercise.ts of this folder exports. Beside it stand `starter.ts` and `other.ts`, a
 * second correct answer. The exercise's rules are in test/NN.test.ts.
 */
export interface Exercise {
  title: string;
  /**
   * The finished file, which the learner's replaces, from the root of the repository. If there are
   * several, the learner's one file replaces them all.
   */
  file: string | string[];
  /** Hints about the whole exercise, from a nudge to an outline. Each rule has its own as well. */
  hints: string[];
  wrongAnswers: WrongAnswer[];
  /** The harder rules that this lesson's program cannot do without. */
  reliesOn?: Reliance[];
  /** How many ms `npm run mine` allows, for a program that is slow on the real clock. */
  timeLimit?: number;
}

/** Until the learner's file passes these rules, `npm run mine` runs the lesson on ours. */
export interface Reliance {
  /** The number of the exercise that has the rules. */
  exercise: string;
  /** A few words of each rule, which no other rule has. */
  rules: string[];
  /** What the program does that takes them, as in "This lesson pauses and stops a crawl". */
  reason: string;
}

/** A likely mistake. `npm run proof` shows that the rules reject it, and say why. */
export interface WrongAnswer {
  mistake: string;
  /** What makes the mistake out of the finished file, or out of several once they are joined. */
  edit: Edits;
  /** A few words of the first rule that it breaks, which no other rule has. */
  rule: string;
  /** What the feedback must say besides the rule: a few words of the cause, as a rule. */
  says: string | string[];
}
