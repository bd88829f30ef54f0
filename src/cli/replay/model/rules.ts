// A CrawlSpider's rules in words, and why they left a link alone.
import type { Crawl } from "#cli/replay/model/crawl";
import { code, joined, say, type Sentence } from "#cli/replay/model/words";
import type { Excuse, RuleFacts } from "#cli/replay/recording";

/** What each option did to a link that it left out. */
const REFUSALS: Record<string, string> = {
  allow: "does not match",
  deny: "matches",
  allowDomains: "is outside",
  denyDomains: "is in",
  restrictCss: "stands outside",
  restrictText: "has a text that does not match",
  denyExtensions: "ends in one of",
  tags: "is not found by",
  attrs: "is not found by",
};

/** Its place, its patterns and its callback: rules[1] (allow: /book/, callback parseBook). */
export function describeRule(crawl: Crawl, index: number): Sentence {
  const rule = crawl.recording.rules[index];
  const name = code(`rules[${index}]`);
  if (rule === undefined) return [name];
  const callback = rule.callback ? say`callback ${code(rule.callback)}` : say`no callback`;
  return say`${name} (${joined([...optionsIn(rule), callback], ", ")})`;
}

function optionsIn({ options }: RuleFacts): Sentence[] {
  return Object.entries(options).map(([name, value]) => [code(`${name}: ${value}`)]);
}

/** Why the page with this id gave no request for one of its links. */
export function explainExcuse(crawl: Crawl, excuse: Excuse, page: number): Sentence {
  const callback = code(crawl.request(page).callback ?? "callback");
  switch (excuse.kind) {
    case "callback":
      return say`That page went to ${callback}, which gave no Request for it, or none that got past the spider middleware.`;
    case "threw":
      return say`That page went to ${callback}, which threw, and had given no Request for it.`;
    case "unfinished":
      return say`That page was still being read when the recording ended.`;
    case "followLinksOff":
      return say`No rule looked at that page: ${code("followLinks")}, or its ${code("meta.follow")}, is false.`;
    case "ruleStops":
      return say`No rule looked at that page. It was taken by ${describeRule(crawl, excuse.rule)}, whose ${code("follow")} is false.`;
    case "rules":
      return explainRules(crawl, excuse.options);
  }
}

function explainRules(crawl: Crawl, options: string[]): Sentence {
  if (options.length === 0) return say`The spider has no rules.`;
  const each = options.map((option, index) => explainRule(crawl, index, option));
  return say`No rule took it.\n${joined(each, "\n")}`;
}

function explainRule(crawl: Crawl, index: number, option: string): Sentence {
  const name = code(`rules[${index}]`);
  if (option === "") {
    const hooks = say`${code("processLinks")}, ${code("processRequest")} or other code of yours`;
    return say`No option of ${name} leaves it out, so it was ${hooks}.`;
  }
  const value = crawl.recording.rules[index]?.options[option];
  const setting =
    value === undefined ? say`the default ${code(option)}` : [code(`${option}: ${value}`)];
  return say`For ${name} it ${REFUSALS[option] ?? "fails"} ${setting}.`;
}
