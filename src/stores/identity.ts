// What makes two runs, or two workers, part of the same crawl. Code and settings have no say in it,
// so that a mistake can be mended between runs.
import { createHash } from "node:crypto";
import { toList } from "#http";
import { CrawlSpider, type Spider } from "#spiders";
import { givenArguments } from "#spiders/arguments";

export interface Identity {
  name: string;
  // These two are hashes, since an argument may be a secret, and start URLs may be many.
  arguments: string;
  startUrls: string;
  /** The name of each rule's callback, in order. A stored request knows its rule by that order. */
  rules: string[];
}

export function identify(spider: Spider): Identity {
  const pairs = givenArguments(spider).map((pair) => JSON.stringify(pair));
  const rules = spider instanceof CrawlSpider ? spider.rules : [];
  return {
    name: spider.name,
    arguments: hashAll(pairs.sort()),
    startUrls: hashAll(toList(spider.startUrls)),
    rules: rules.map((rule) => rule.options.callback?.name ?? "none"),
  };
}

/** How the crawl that was begun differs from the one that is asked for now, if it does. */
export function findDifference(begun: Identity, now: Identity): string | undefined {
  if (begun.name !== now.name) return `it was begun by the spider ${begun.name}, not ${now.name}`;
  if (begun.arguments !== now.arguments) return "it was begun with other arguments";
  if (begun.startUrls !== now.startUrls) return "it was begun with other start URLs";
  if (String(begun.rules) !== String(now.rules)) return "it was begun with other rules";
  return undefined;
}

function hashAll(texts: string[]): string {
  const hash = createHash("sha256");
  for (const text of texts) hash.update(`${text}\n`);
  return hash.digest("hex");
}
