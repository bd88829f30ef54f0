import { setTimeout as sleep } from "node:timers/promises";
import { Interruptions } from "#cli/interruptions";
import type { Options } from "#cli/options";
import { Outputs, type Verdict } from "#cli/outputs";
import { showProgress } from "#cli/progress";
import { SiteSpider } from "#cli/site-spider";
import { recordSummary } from "#cli/summary";
import { Crawler } from "#crawler/crawler";
import type { FullSettings } from "#crawler/settings";
import { ClosedError } from "#crawler/spider-hooks";
import { linkOf } from "#crawler/store/link";
import type { Item } from "#http";
import { print } from "#loop";
import type { Spider } from "#spiders";
import { StoreError } from "#stores/store";

/** After a signal, how long the reader of a pipe has to take the rest. */
export const READER_GRACE_MS = 300;

/**
 * One run of the command: a crawl, its outputs, and what its ending means for them. JobRun and
 * WorkerRun each replace a few of its steps.
 */
export class Run {
  protected readonly options: Options;
  protected readonly crawler: Crawler;
  protected readonly outputs = new Outputs();
  readonly #spider: Spider;
  readonly #isSilent: boolean;
  #hasClosedFailed = false;

  /** `resolved` are the spider's settings, with the options laid over them. */
  constructor(spider: Spider, options: Options, resolved: FullSettings) {
    this.#spider = spider;
    this.options = options;
    const pipelines = [...resolved.pipelines, (item: Item) => this.lastPipeline(item)];
    this.crawler = new Crawler(spider, { ...options.settings, pipelines });
    this.#isSilent = resolved.logLevel === "silent";
    if (spider instanceof SiteSpider) spider.events = this.crawler.events;
  }

  /** Crawls, and gives the exit code. If it cannot start, it rejects and has changed no file. */
  async start(): Promise<number> {
    const { replay } = this.options;
    const saveReplay = replay === undefined ? undefined : await this.#record(replay);
    const hasWork = await this.open();
    if (!hasWork) return this.#hasFetched() ? 0 : 1;
    const summarize = recordSummary(this.crawler, this.#spider);
    const interruptions = new Interruptions(this.crawler);
    void this.outputs.broken.addCallback(() => this.#stopQuietly());
    process.on("exit", (exitCode) => this.#rescueOutputs(exitCode, interruptions));

    await this.#crawlAndExplain(interruptions);
    await this.#closeOutputs(interruptions);
    saveReplay?.();
    if (!this.#isSilent && !this.outputs.broken.called) {
      for (const line of summarize(this.outputs.count)) print(line);
    }
    // A throw in `closed()` comes after the last item, so it had no say in what the files got.
    const exitCode = this.#exitCode(interruptions);
    return exitCode === 0 && this.#hasClosedFailed ? 1 : exitCode;
  }

  /** Only a run that records loads the recorder. */
  async #record(path: string): Promise<() => void> {
    const { recordReplay } = await import("#cli/replay/save");
    return recordReplay(this.crawler.engine, path);
  }

  /** Opens the outputs. Resolves to false if it finds that there is nothing to crawl. */
  protected async open(): Promise<boolean> {
    await this.outputs.open(this.options.files);
    return true;
  }

  protected lastPipeline(item: Item): Item | Promise<Item> {
    return this.write(item);
  }

  protected async crawl(_interruptions: Interruptions): Promise<void> {
    await this.crawler.crawl();
  }

  protected write(item: Item): Item | Promise<Item> {
    // The log says this too, and a file that said nothing else would be in the next run's way.
    const isSiteUnreachable =
      this.#spider instanceof SiteSpider && item.depth === 0 && item.status === null;
    if (isSiteUnreachable && this.options.files.length > 0) return item;
    return this.outputs.write(item);
  }

  async #crawlAndExplain(interruptions: Interruptions): Promise<void> {
    const hideProgress = this.#isSilent ? undefined : showProgress(this.crawler);
    try {
      await this.crawl(interruptions);
    } catch (cause) {
      if (cause instanceof StoreError) throw cause;
      if (!(cause instanceof ClosedError)) throw new Error("The spider cannot start", { cause });
      print(`error: ${cause.message}`, cause.cause);
      this.#hasClosedFailed = true;
    } finally {
      hideProgress?.();
    }
  }

  /** With nowhere to put the items, what the stop cuts short is no news. */
  #stopQuietly(): void {
    this.crawler.settings.logLevel = "silent";
    this.crawler.stop();
  }

  async #closeOutputs(interruptions: Interruptions): Promise<void> {
    const verdict = this.judge(this.#exitCode(interruptions), interruptions.hasCrashed);
    const closed = this.outputs.close(verdict);
    const outOfTime = interruptions.signalled.then(() => sleep(READER_GRACE_MS));
    await Promise.race([closed, outOfTime]);
  }

  /** For a process that ends early: by a second Ctrl-C, a throw, or the spider's `process.exit`. */
  #rescueOutputs(exitCode: number, interruptions: Interruptions): void {
    const isFailure = exitCode !== 0 && !interruptions.signalled.called;
    void this.outputs.close(this.judge(exitCode, isFailure || interruptions.hasCrashed));
    this.outputs.abandonStreams();
    if (exitCode === 0 && this.outputs.hasFailed) process.exitCode = 1;
  }

  /** A failed run makes a file only if it has items for it. Replacing one takes more than that. */
  protected judge(exitCode: number, hasCrashed: boolean): Verdict {
    const hasResult = this.outputs.count > 0 || exitCode === 0;
    const hasFetched = this.#hasFetched();
    const isCutShort = hasCrashed || this.outputs.hasFailed;
    const isSignalled = exitCode > 128;
    return {
      mayCreate: hasResult || isSignalled,
      mayReplace: hasResult && hasFetched && !isCutShort,
    };
  }

  /** Whether any page came: in this run, in an earlier run of its job, or to another worker. */
  #hasFetched(): boolean {
    if (this.crawler.stats.responses > 0) return true;
    return linkOf(this.crawler.engine)?.hasEarlierPages ?? false;
  }

  #exitCode(interruptions: Interruptions): number {
    if (interruptions.exitCode !== undefined) return interruptions.exitCode;
    if (this.outputs.hasFailed) return 1;
    // The reader has had enough, as `head` does.
    if (this.outputs.broken.called) return 0;
    const { errorsByCause } = this.crawler.stats;
    if (!this.#hasFetched() || errorsByCause.spider || errorsByCause.middleware) return 1;
    return 0;
  }
}
