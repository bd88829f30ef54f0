// What one check found out about a learner's file.
import type { Rule } from "../rules.ts";
import type { TypeMistake } from "./types.ts";
import type { Failure, Verdict } from "./verdict.ts";

export interface Report {
  /** No type is wrong, and every rule holds that is not marked harder. */
  isSolved: boolean;
  rules: Rule[];
  /** Checking stops at the first broken rule, so those that come after it are not among these. */
  holding: Rule[];
  /** There is none if all hold, or if the file failed before any rule was checked. */
  broken: Rule | undefined;
  failure: Failure | undefined;
  printed: string;
  typeMistakes: TypeMistake[];
}

export const neededOf = (rules: Rule[]): Rule[] => rules.filter((rule) => !rule.isHarder);
export const harderOf = (rules: Rule[]): Rule[] => rules.filter((rule) => rule.isHarder);
export const inCheckingOrder = (rules: Rule[]): Rule[] => [...neededOf(rules), ...harderOf(rules)];

export function toReport(rules: Rule[], verdict: Verdict, typeMistakes: TypeMistake[]): Report {
  return {
    isSolved: verdict.passed >= neededOf(rules).length && typeMistakes.length === 0,
    rules,
    holding: inCheckingOrder(rules).slice(0, verdict.passed),
    broken: rules.find((rule) => rule.words === verdict.rule),
    failure: verdict.failure,
    printed: verdict.printed ?? "",
    typeMistakes,
  };
}
