#!/usr/bin/env node
// The crazy-scrapy command: it reads the arguments, runs the crawl and ends the process.
import { Console } from "node:console";
import { loadSpider } from "#cli/load-spider";
import { isUrl, parseOptions, type Options } from "#cli/options";
import { Run } from "#cli/run";
import { SiteSpider } from "#cli/site-spider";
import { resolveSettings } from "#crawler/settings";
import { print, toError } from "#loop";
import type { Spider } from "#spiders";

const options = parseOptions(process.argv);
exitSoon(await runCommand(options));

/** Gives the exit code. */
async function runCommand(options: Options): Promise<number> {
  try {
    return options.isShell ? await openShell(options) : await crawl(options);
  } catch (thrown) {
    // Only a fault in the spider's own code has a cause, whose stack is worth reading.
    const { message, cause } = toError(thrown);
    print(`error: ${message}`, cause instanceof Error ? cause : undefined);
    return 1;
  }
}

async function openShell({ target, settings }: Options): Promise<number> {
  const { runShell } = await import("#cli/shell/shell");
  return runShell(target, settings);
}

async function crawl(options: Options): Promise<number> {
  const { target, args, files } = options;
  // The items own stdout, so what a spider logs must not come between them.
  if (files.length === 0) Object.assign(console, new Console(process.stderr));
  const spider = isUrl(target) ? new SiteSpider(target) : await loadSpider(target, args);
  const run = await chooseRun(spider, options);
  return run.start();
}

async function chooseRun(spider: Spider, options: Options): Promise<Run> {
  const settings = resolveSettings(spider.settings, options.settings);
  if (settings.job !== undefined) {
    const { JobRun } = await import("#cli/job-run");
    return new JobRun(spider, options, settings, settings.job);
  }
  if (settings.redis !== undefined) {
    const { WorkerRun } = await import("#cli/worker-run");
    return new WorkerRun(spider, options, settings);
  }
  return new Run(spider, options, settings);
}

/** A timer or a socket that the spider left open must not keep the command alive. */
function exitSoon(exitCode: number): void {
  process.exitCode = exitCode;
  // After a signal, not even a full pipe is waited for.
  if (exitCode > 128) exitWithin(50);
  else process.stderr.write("", () => exitWithin(1000));
}

function exitWithin(milliseconds: number): void {
  setTimeout(() => process.exit(), milliseconds).unref();
}
