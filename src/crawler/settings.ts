import { createRequire } from "node:module";
import * as valibot from "valibot";
import type { Download, Middleware } from "#download/chain";
import { DEFAULT_LIMITS } from "#download/timeout";
import * as kinds from "#crawler/setting-kinds";
import { describe, withDefaults, type Item } from "#http";
import { Reactor } from "#loop";
import { LOG_LEVELS } from "#observers/log";
import type { Pipeline } from "#scrape/pipeline";
import type { SpiderMiddleware } from "#scrape/spider-middleware";

const { version } = createRequire(import.meta.url)("../../package.json");
const { optional } = valibot;

/** A row for each setting: what it must be, and its default. Times are in ms, sizes in bytes. */
const SETTINGS = valibot.object({
  concurrency: optional(kinds.wholeNumberFrom(1), 5),
  delay: optional(kinds.duration, 0),
  timeout: optional(kinds.wholeNumberFrom(1), DEFAULT_LIMITS.timeout),
  retryTimes: optional(kinds.wholeNumberFrom(0), 2),
  depthLimit: optional(kinds.wholeNumberFrom(0), Infinity),
  pageLimit: optional(kinds.wholeNumberFrom(1), Infinity),
  maxBodySize: optional(kinds.wholeNumberFrom(1), DEFAULT_LIMITS.maxBodySize),
  obeyRobots: optional(kinds.trueOrFalse, true),
  followLinks: optional(kinds.trueOrFalse, true),
  userAgent: optional(kinds.text, `CrazyScrapy/${version}`),
  logLevel: optional(kinds.oneOf(LOG_LEVELS), "warn"),
  middlewares: optional(kinds.listOfFunctions<Middleware>(), []),
  spiderMiddlewares: optional(kinds.listOfFunctions<SpiderMiddleware>(), []),
  pipelines: optional(kinds.listOfFunctions<Pipeline>(), []),
  reactor: optional(kinds.reactor, () => new Reactor()),
  // If one of these is left out, the Crawler uses its own.
  proxy: optional(kinds.proxyUrl),
  download: optional(kinds.oneFunction<Download>()),
  queue: optional(kinds.queue),
  seen: optional(kinds.seen),
  cache: optional(kinds.folder),
  job: optional(kinds.folder),
  redis: optional(kinds.redisUrl),
});

export type FullSettings = valibot.InferOutput<typeof SETTINGS>;
/** The settings that a user may give. `T` is the type of the items. */
export type Settings<T extends object = Item> = Partial<Omit<FullSettings, "pipelines">> & {
  pipelines?: Pipeline<T>[];
};

export const DEFAULT_SETTINGS = valibot.getDefaults(SETTINGS);
/** Every setting's name, with no value. */
const NONE_GIVEN = Object.fromEntries(
  Object.keys(SETTINGS.entries).map((name) => [name, undefined]),
);

/** The defaults, then the spider's settings, then the Crawler's. Throws on the first mistake. */
export function resolveSettings(fromSpider: object = {}, fromCrawler: object = {}): FullSettings {
  const withSpiderSettings = withDefaults("setting", NONE_GIVEN, fromSpider);
  const given = withDefaults("setting", withSpiderSettings, fromCrawler);
  const result = valibot.safeParse(SETTINGS, given);
  if (result.success) {
    refuseRivals(result.output);
    return result.output;
  }

  const [mistake] = result.issues;
  const name = String(mistake.path?.[0].key);
  const rule = `The setting ${name} must be ${mistake.message}`;
  // In a URL that is wrong, there is no telling where the password is.
  if (name === "redis") throw new TypeError(`${rule}, with any / ? # or % in the password escaped`);
  throw new TypeError(`${rule}, not ${describe(given[name])}`);
}

/** A store brings its own queue and seen set, and a crawl has only one of each. */
function refuseRivals(settings: FullSettings): void {
  const names = ["job", "redis", "queue", "seen"] as const;
  const [first, second] = names.filter((name) => settings[name] !== undefined);
  const isStore = first === "job" || first === "redis";
  if (!isStore || second === undefined) return;
  const problem = `The settings ${first} and ${second} cannot be used together`;
  throw new TypeError(
    `${problem}: ${first} keeps the queue and the seen set itself. Leave one out.`,
  );
}
