// What a replay says about the spider itself: its limits, its rules and its callbacks' names.
import { withoutPasswords } from "#cli/replay/record/secrets";
import type { RuleFacts, SpiderFacts } from "#cli/replay/recording";
import { toList, type Callback, type Request } from "#http";
import { CrawlSpider, type Rule, type Spider } from "#spiders";
import { optionsOf, readLinkOptions } from "#spiders/link-options";

const DEFAULTS = new Map(Object.entries(readLinkOptions({})));

export function factsOf(spider: Spider, settings: Readonly<Record<string, unknown>>): SpiderFacts {
  return {
    name: String(spider.name),
    allowedDomains: toList(spider.allowedDomains).map((domain) => withoutPasswords(domain)),
    depthLimit: limitOf(settings.depthLimit),
    pageLimit: limitOf(settings.pageLimit),
  };
}

function limitOf(setting: unknown): number | undefined {
  return typeof setting === "number" && setting < Infinity ? setting : undefined;
}

export function rulesOf(spider: Spider): RuleFacts[] {
  if (!(spider instanceof CrawlSpider)) return [];
  return spider.rules.map((rule) => ({
    options: changedOptions(rule),
    callback: nameOf(rule.options.callback),
    follows: rule.options.follow,
  }));
}

/** The options of the rule's extractor that are not the defaults, as they would be written. */
export function changedOptions(rule: Rule): Record<string, string> {
  const changed: Record<string, string> = {};
  for (const [name, value] of Object.entries(optionsOf(rule.extractor) ?? {})) {
    const written = write(value);
    if (written !== write(DEFAULTS.get(name))) changed[name] = withoutPasswords(written);
  }
  return changed;
}

function write(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(write).join(", ")}]`;
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

/** The rule that the request is under. One with a callback of its own may only have its `meta`. */
export function ruleOf(request: Request, spider: Spider | undefined): number | undefined {
  if (!(spider instanceof CrawlSpider) || request.callback === undefined) return undefined;
  const hasOwnCallback = spider.userCallbackFor(request) === request.callback;
  return hasOwnCallback ? undefined : request.meta.rule;
}

export function callbackNameOf(request: Request, spider: Spider | undefined): string | undefined {
  // An Engine on its own has only its part called `scrape`.
  return spider === undefined ? "scrape" : nameOf(spider.userCallbackFor(request));
}

function nameOf(callback: Callback | undefined): string | undefined {
  if (typeof callback !== "function") return undefined;
  return callback.name.replace(/^(bound )+/, "") || "callback";
}
