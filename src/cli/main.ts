#!/usr/bin/env node
// The crazy-scrapy command: it reads the arguments, runs the crawl and ends the process.
import { loadSpider } from "#cli/load-spider";
import { parseOptions } from "#cli/options";
import { runSpider } from "#cli/run";
import { SiteSpider } from "#cli/site-spider";
import { print, toError } from "#loop";

const { target, ...options } = parseOptions(process.argv);
// The items own stdout, so a spider's console.log must not come between them.
if (!options.output) console.log = console.info = console.debug = console.error;
try {
  const spider = /^\s*\w+:\/\//.test(target) ? new SiteSpider(target) : await loadSpider(target);
  process.exitCode = await runSpider(spider, options);
} catch (thrown) {
  // Only a fault in the spider's own code has a cause, whose stack is worth reading.
  const { message, cause } = toError(thrown);
  print(`error: ${message}`, cause instanceof Error ? cause : undefined);
  process.exitCode = 1;
}

// A timer or a socket that the spider left open must not keep the command alive. Nor, after a signal, a full pipe.
const exitWithin = (ms: number): void => void setTimeout(() => process.exit(), ms).unref();
if (process.exitCode > 128) exitWithin(50);
else process.stderr.write("", () => exitWithin(1000));
