import { createRequire } from "node:module";
import { Command, InvalidArgumentError, Option } from "commander";
import { replyToCommand, replyToLogLevel, replyToSetting, toKebabCase } from "#cli/scrapy-words";
import { print } from "#loop";
import { LOG_LEVELS } from "#observers/log";
import { DEFAULT_SETTINGS, type Settings } from "#crawler/settings";
import type { SpiderArgs } from "#spiders";

export type OutputFile = { path: string; overwrite: boolean };

export type Options = {
  /** A spider's path, or a URL. */
  target: string;
  /** Whether to open the shell at `target`, in place of a crawl. */
  isShell: boolean;
  /** Undefined if there was no `-a`. */
  args?: SpiderArgs;
  /** Only what was given, so that the spider's own settings stand otherwise. */
  settings: Settings;
  /** Empty if the items go to stdout. */
  files: OutputFile[];
  replay?: string;
};

type Parsed = Settings & {
  output?: string[];
  overwrite?: string[];
  replay?: string;
  arg?: SpiderArgs;
};

/** A setting with no `value` is a switch, and its `help` tells what the "no-" form does. */
type SettingRow = { value?: string; help: string };

/** The settings that hold code, which a command line cannot spell. */
type CodeSetting =
  | "middlewares"
  | "spiderMiddlewares"
  | "pipelines"
  | "download"
  | "reactor"
  | "queue"
  | "seen";

/** The compiler insists on a row for every other setting. */
const SETTINGS: Record<Exclude<keyof Settings, CodeSetting>, SettingRow> = {
  concurrency: { value: "<n>", help: "downloads in flight at once" },
  delay: { value: "<ms>", help: "time between two downloads from one host" },
  timeout: { value: "<ms>", help: "time allowed for one whole download" },
  retryTimes: { value: "<n>", help: "further tries after a failure that may pass" },
  depthLimit: { value: "<n>", help: "go at most this many links from a start page" },
  pageLimit: { value: "<n>", help: "stop after this many pages" },
  maxBodySize: { value: "<bytes>", help: "refuse a larger body" },
  userAgent: { value: "<text>", help: "the User-Agent header" },
  proxy: { value: "<url>", help: "send every request through this proxy" },
  cache: { value: "<dir>", help: "keep replies in this folder, and answer from it next time" },
  job: { value: "<dir>", help: "keep the crawl in this folder, and go on where it ended" },
  redis: { value: "<url>", help: "share the crawl with other workers, through this Redis" },
  logLevel: { value: "<level>", help: LOG_LEVELS.join(", ") },
  obeyRobots: { help: "ignore robots.txt" },
  followLinks: { help: "take no links by rules, or from a URL's page" },
};

const DEFAULTS = new Map<string, unknown>(Object.entries(DEFAULT_SETTINGS));

const EXAMPLES = `
Examples:
  crazy-scrapy spider.ts -o books.csv
  crazy-scrapy spider.ts -a category=travel -a pages=3
  crazy-scrapy spider.ts --page-limit 20 --replay crawl.html
  crazy-scrapy http://127.0.0.1:8000/ --depth-limit 2 -O pages.csv
  crazy-scrapy shell http://127.0.0.1:8000/`;

const SHELL_FORM = "crazy-scrapy shell https://shop.test/";

/** Reads a list like `process.argv`. After help, the version or a mistake, it ends the process. */
export function parseOptions(argv: string[]): Options {
  const command = createCommand().parse(argv);
  const { output = [], overwrite = [], replay, arg, ...settings } = command.opts<Parsed>();
  const files = [
    ...output.map((path) => ({ path, overwrite: false })),
    ...overwrite.map((path) => ({ path, overwrite: true })),
  ];
  const isShell = command.args[0] === "shell";
  const [target = "", extra] = command.args.slice(isShell ? 1 : 0);
  const options = { target, isShell, args: arg, settings, files, replay };
  const mistake = findMistake(options, extra);
  if (mistake !== undefined) command.error(`error: ${mistake}`);
  return options;
}

export function isUrl(target: string): boolean {
  return /^\s*\w+:\/\//.test(target);
}

/** What is wrong with options that are each right alone. `extra` is a word after the target. */
function findMistake(options: Options, extra: string | undefined): string | undefined {
  const { target, isShell, args, settings, files, replay } = options;
  if (extra !== undefined) {
    const reply = replyToCommand(target, extra);
    if (reply !== undefined) return reply;
    const advice = /^\w+=/.test(extra) ? " Each name=value needs its own -a." : "";
    return `too many arguments. Give one spider or one URL.${advice}`;
  }
  if (isShell && !isUrl(target)) return `shell needs a whole URL, as in: ${SHELL_FORM}`;
  if (isShell && (files.length > 0 || replay !== undefined)) {
    return "shell writes no items and no replay, so it takes no -o, -O or --replay";
  }
  if (isShell && (settings.job !== undefined || settings.redis !== undefined)) {
    return "shell fetches its pages by itself, so it takes no --job or --redis";
  }
  if (args !== undefined && isUrl(target)) {
    return "-a is for a spider's file, not a URL, as in: crazy-scrapy spider.ts -a name=value";
  }
  return undefined;
}

function createCommand(): Command {
  const command = new Command("crazy-scrapy")
    .description(
      "Runs a spider, or lists a site's pages and broken links. Items go to stdout as JSON Lines. " +
        "The shell fetches one page, and lets you try selectors on it.",
    )
    .usage("[options] <spider-or-url>\n       crazy-scrapy [options] shell <url>")
    .argument("<spider-or-url>", "a .ts or .js file that exports a Spider, or an http(s) URL")
    .allowExcessArguments()
    .option(
      "-a, --arg <name=value>",
      "give the spider this.args.name; may be repeated",
      addArgument,
    )
    .option("-o, --output <file>", "write the items to a new .jsonl, .json or .csv file", collect)
    .option("-O, --overwrite <file>", "the same, but replace the file", collect)
    .option("--replay <file>", "write an .html page that steps through the crawl")
    .addHelpText("after", EXAMPLES)
    .configureOutput({ outputError: printMistake });
  for (const [name, row] of Object.entries(SETTINGS)) {
    for (const option of toOptions(name, row)) command.addOption(option);
  }
  refuseScrapyOptions(command);
  const { version } = createRequire(import.meta.url)("../../package.json");
  return command.version(version);
}

/** They are declared only so that each can be answered with our form. */
function refuseScrapyOptions(command: Command): void {
  function refuse(flags: string, reply: (value: string) => string): void {
    const option = new Option(flags).hideHelp();
    option.argParser((value) => command.error(`error: ${reply(value)}`));
    command.addOption(option);
  }
  refuse("-s, --set <name=value>", (text) => replyToSetting(text, Object.keys(SETTINGS)));
  refuse("-L, --loglevel <level>", replyToLogLevel);
}

/** Keeps every value of an option that is given more than once. */
function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The name ends at the first "=", so the value may hold more. A later value for a name wins. */
function addArgument(text: string, earlier: SpiderArgs = {}): SpiderArgs {
  const nameLength = text.indexOf("=");
  if (nameLength < 1) throw new InvalidArgumentError("Write it as in: -a category=travel");
  const name = text.slice(0, nameLength);
  return { ...earlier, [name]: text.slice(nameLength + 1) };
}

/** An option for each spelling of a setting. Help lists only the last. */
function toOptions(name: string, { value, help }: SettingRow): Option[] {
  const standard = DEFAULTS.get(name);
  const showsDefault = typeof standard === "string" || Number.isFinite(standard);
  const description = showsDefault ? `${help} (default: ${String(standard)})` : help;
  const flags = flagsOf(name, value);
  return flags.map((flag) => {
    const option = new Option(flag, description).hideHelp(flag !== flags.at(-1));
    if (typeof standard === "number") option.argParser(toNumber);
    return option;
  });
}

/** camelCase and then kebab-case. A switch also has the "no-" form of each. */
function flagsOf(name: string, value?: string): string[] {
  const kebabCase = toKebabCase(name);
  const words = name === kebabCase ? [name] : [name, kebabCase];
  if (value !== undefined) return words.map((word) => `--${word} ${value}`);
  return [...words.map((word) => `--${word}`), ...words.map((word) => `--no-${word}`)];
}

/** What is no number stays text, so that the error about the setting can quote it. */
function toNumber(text: string): number | string {
  const number = Number(text);
  return text.trim() === "" || Number.isNaN(number) ? text : number;
}

/** The message may quote an argument, and an argument may hold a password. */
function printMistake(message: string): void {
  const oneLine = message.trim().replaceAll("\n", " ");
  const withoutPasswords = oneLine.replace(/[^\s'=/]*:\S*@/g, "…@");
  print(`${withoutPasswords} (see crazy-scrapy --help)`);
}
