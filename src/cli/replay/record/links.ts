// Which links a page has, and why the spider asked for some of them and not for others.
import { changedOptions, ruleOf } from "#cli/replay/record/spider-facts";
import type { Excuse } from "#cli/replay/recording";
import { withoutFragment, type HttpResponse, type Request } from "#http";
import { CrawlSpider, LinkExtractor, type Rule, type Spider } from "#spiders";
import { optionsOf, type LinkOptions } from "#spiders/link-options";

const LINKS = "a[href], area[href], frame[src], iframe[src]";
/** In the order in which they get the blame, if several would leave a link out. */
const FILTERS = [
  "tags",
  "attrs",
  "allow",
  "deny",
  "allowDomains",
  "denyDomains",
  "restrictCss",
  "restrictText",
  "denyExtensions",
] as const;
/** These leave links out even if they are not given. */
const FILTERS_BY_DEFAULT = ["tags", "attrs", "denyExtensions"];

/** The http(s) URLs that a reader could go on to from this page. */
export function linksOn(response: HttpResponse): string[] {
  if (!response.isHtml) return [];
  const urls = new Set<string>();
  for (const element of elementsOn(response)) {
    const url = response.resolve(element.attribute("href") ?? element.attribute("src") ?? "");
    if (url !== undefined) urls.add(plainUrl(url));
  }
  urls.delete(withoutFragment(response.url));
  return [...urls];
}

function elementsOn(response: HttpResponse): ReturnType<HttpResponse["css"]> | [] {
  try {
    return response.css(LINKS);
  } catch {
    // The page is nested too deeply to parse. If the spider tries, it will report that.
    return [];
  }
}

function plainUrl(url: URL): string {
  if (url.username !== "") url.username = "";
  if (url.password !== "") url.password = "";
  return withoutFragment(url.href);
}

/**
 * Gives a function that says why a link of this page got no request. It runs none of the spider's
 * own code, which must not notice that it is recorded.
 */
export function excusesOn(
  response: HttpResponse,
  request: Request,
  spider: Spider | undefined,
  hasThrown: boolean,
): (url: string) => Excuse {
  const rule = ruleOf(request, spider);
  const isUnderRules = rule !== undefined || request.callback === undefined;
  if (!(spider instanceof CrawlSpider) || !isUnderRules) {
    return () => ({ kind: hasThrown ? "threw" : "callback" });
  }
  if (response.meta.follow === false) return () => ({ kind: "followLinksOff" });
  if (rule !== undefined && !spider.rules[rule]?.options.follow) {
    return () => ({ kind: "ruleStops", rule });
  }
  const blamers = spider.rules.map((one) => blamerFor(one, response));
  return (url) => ({ kind: "rules", options: blamers.map((blame) => blame(url)) });
}

/** One stage of an extractor: all its options up to `option`, which is the one that it adds. */
interface Stage {
  option: string;
  extractor: LinkExtractor;
}

const STAGES = new WeakMap<Rule, Stage[]>();

/** Gives a function that names the option of the rule that left a link out, or gives "". */
function blamerFor(rule: Rule, response: HttpResponse): (url: string) => string {
  const stages = STAGES.get(rule) ?? stagesOf(rule);
  STAGES.set(rule, stages);
  const found = new Map<Stage, Set<string>>();

  function leavesOut(stage: Stage, url: string): boolean {
    const urls = found.get(stage) ?? urlsFoundBy(stage.extractor, response);
    found.set(stage, urls);
    return !urls.has(url);
  }

  return (url) => stages.find((stage) => leavesOut(stage, url))?.option ?? "";
}

function urlsFoundBy(extractor: LinkExtractor, response: HttpResponse): Set<string> {
  try {
    return new Set(extractor.extractLinks(response).map(({ url }) => plainUrl(new URL(url))));
  } catch {
    // A bad query in the options finds nothing. The spider has met the same error.
    return new Set();
  }
}

/** Real extractors do the judging, so that the replay cannot disagree with the crawl. */
function stagesOf(rule: Rule): Stage[] {
  const options = optionsOf(rule.extractor);
  if (options === undefined) return [];
  const changed = changedOptions(rule);
  let soFar: Partial<LinkOptions> = { attrs: ["href", "src"], denyExtensions: [] };
  const stages: Stage[] = [];
  for (const option of FILTERS) {
    if (!(option in changed) && !FILTERS_BY_DEFAULT.includes(option)) continue;
    soFar = { ...soFar, [option]: options[option] };
    stages.push({ option, extractor: new LinkExtractor(soFar) });
  }
  return stages;
}
