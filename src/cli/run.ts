import { setTimeout as sleep } from "node:timers/promises";
import { Interruptions } from "#cli/interruptions";
import type { JobFiles } from "#cli/job-files";
import { asWritten } from "#cli/job-items";
import type { Options } from "#cli/options";
import { Outputs, type Verdict } from "#cli/outputs";
import { showProgress } from "#cli/progress";
import { SiteSpider } from "#cli/site-spider";
import { recordSummary } from "#cli/summary";
import { Crawler, storeOf } from "#crawler/crawler";
import { catchUpSharedFeed } from "#feeds/shared-feed";
import type { Item } from "#http";
import { print, toError } from "#loop";
import { resolveSettings } from "#crawler/settings";
import { ClosedError } from "#crawler/spider-hooks";
import type { Spider } from "#spiders";
import { StoreError, type Sharing } from "#stores/store";

/** After a signal, how long the reader of a pipe has to take the rest. */
const READER_GRACE_MS = 300;

/** One run of the command: a crawl, its outputs, and what its ending means for them. */
export class Run {
  readonly #spider: Spider;
  readonly #options: Options;
  readonly #crawler: Crawler;
  readonly #outputs = new Outputs();
  readonly #isSilent: boolean;
  #hasClosedFailed = false;
  /** True while the outputs may lack some of a job's items, which then must not become a file. */
  #isBehindJob: boolean;

  constructor(spider: Spider, options: Options) {
    this.#spider = spider;
    this.#options = options;
    const resolved = resolveSettings(spider.settings, options.settings);
    this.#isBehindJob = resolved.job !== undefined;
    const lastPipeline = resolved.job === undefined ? (item: Item) => this.#write(item) : asWritten;
    const pipelines = [...resolved.pipelines, lastPipeline];
    this.#crawler = new Crawler(spider, { ...options.settings, pipelines });
    this.#isSilent = resolved.logLevel === "silent";
    if (spider instanceof SiteSpider) spider.events = this.#crawler.events;
  }

  /** Crawls, and gives the exit code. If it cannot start, it rejects and has changed no file. */
  async start(): Promise<number> {
    const { replay } = this.#options;
    const saveReplay = replay === undefined ? undefined : await this.#record(replay);
    const sharing = await this.#joinWorkers();
    if (sharing?.wasFinished) return this.#leaveFinishedCrawl(sharing);
    await this.#openOutputs(sharing);
    const summarize = recordSummary(this.#crawler, this.#spider);
    const interruptions = new Interruptions(this.#crawler);
    void this.#outputs.broken.addCallback(() => this.#stopQuietly());
    process.on("exit", (exitCode) => this.#rescueOutputs(exitCode, interruptions));

    await this.#crawl(interruptions);
    await this.#closeOutputs(interruptions);
    saveReplay?.();
    if (!this.#isSilent && !this.#outputs.broken.called) {
      for (const line of summarize(this.#outputs.count)) print(line);
    }
    // A throw in `closed()` comes after the last item, so it had no say in what the files got.
    const exitCode = this.#exitCode(interruptions);
    return exitCode === 0 && this.#hasClosedFailed ? 1 : exitCode;
  }

  /** Only a run that records loads the recorder. */
  async #record(path: string): Promise<() => void> {
    const { recordReplay } = await import("#cli/replay/save");
    return recordReplay(this.#crawler.engine, path);
  }

  /** Undefined unless the crawl is shared. A page is then acknowledged only after its items. */
  async #joinWorkers(): Promise<Sharing | undefined> {
    const store = storeOf(this.#crawler);
    if (store === undefined || this.#crawler.settings.redis === undefined) return undefined;
    store.flushOutputs = () => this.#outputs.flush();
    await store.open();
    return store.sharing;
  }

  /** The store has said that it is finished. Its files are whole, and must not be replaced. */
  async #leaveFinishedCrawl({ id }: Sharing): Promise<number> {
    await storeOf(this.#crawler)?.close();
    for (const { path } of this.#options.files) catchUpSharedFeed(path, id);
    return 0;
  }

  async #openOutputs(sharing: Sharing | undefined): Promise<void> {
    try {
      await this.#outputs.open(this.#options.files, await this.#openJob(), sharing?.id);
    } catch (thrown) {
      if (sharing) await storeOf(this.#crawler)?.close();
      throw thrown;
    }
  }

  /** A job comes before the outputs: it knows which existing files are its own. */
  async #openJob(): Promise<JobFiles | undefined> {
    const { job } = this.#crawler.settings;
    if (job === undefined) return undefined;
    const { JobFiles } = await import("#cli/job-files");
    await storeOf(this.#crawler)?.open();
    return new JobFiles(job, this.#options.target);
  }

  #write(item: Item): Item | Promise<Item> {
    // The log says this too, and a file that said nothing else would be in the next run's way.
    const isSiteUnreachable =
      this.#spider instanceof SiteSpider && item.depth === 0 && item.status === null;
    if (isSiteUnreachable && this.#options.files.length > 0) return item;
    return this.#outputs.write(item);
  }

  async #crawl(interruptions: Interruptions): Promise<void> {
    const hideProgress = this.#isSilent ? undefined : showProgress(this.#crawler);
    try {
      if (this.#crawler.settings.job !== undefined) await this.#followJob(interruptions);
      await this.#crawler.crawl();
    } catch (cause) {
      if (cause instanceof StoreError) throw cause;
      if (!(cause instanceof ClosedError)) throw new Error("The spider cannot start", { cause });
      print(`error: ${cause.message}`, cause.cause);
      this.#hasClosedFailed = true;
    } finally {
      hideProgress?.();
    }
  }

  /** Crawls, and copies the job's items to the outputs. After a signal it waits only briefly. */
  async #followJob(interruptions: Interruptions): Promise<void> {
    const copying = this.#copyItems();
    const hasStopped = interruptions.signalled.then(() =>
      Promise.allSettled([this.#crawler.crawl()]),
    );
    await Promise.race([copying, hasStopped.then(() => sleep(READER_GRACE_MS))]);
  }

  async #copyItems(): Promise<void> {
    try {
      for await (const item of this.#crawler.items()) {
        if (this.#outputs.broken.called) return;
        await this.#copyItem(item);
      }
    } catch (thrown) {
      // That one comes after the last item, and `crawl()` gives it again.
      if (!(thrown instanceof ClosedError)) throw thrown;
    }
    this.#isBehindJob = false;
  }

  /** A program that ran the job may have stored an item that no format can write. */
  async #copyItem(item: Item): Promise<void> {
    try {
      await this.#write(item);
    } catch (thrown) {
      print(`error: An item of the job is left out: ${toError(thrown).message}`);
    }
  }

  /** With nowhere to put the items, what the stop cuts short is no news. */
  #stopQuietly(): void {
    this.#crawler.settings.logLevel = "silent";
    this.#crawler.stop();
  }

  async #closeOutputs(interruptions: Interruptions): Promise<void> {
    const verdict = this.#judge(this.#exitCode(interruptions), interruptions.hasCrashed);
    const closed = this.#outputs.close(verdict);
    const outOfTime = interruptions.signalled.then(() => sleep(READER_GRACE_MS));
    await Promise.race([closed, outOfTime]);
  }

  /** For a process that ends early: by a second Ctrl-C, a throw, or the spider's `process.exit`. */
  #rescueOutputs(exitCode: number, interruptions: Interruptions): void {
    const isFailure = exitCode !== 0 && !interruptions.signalled.called;
    void this.#outputs.close(this.#judge(exitCode, isFailure || interruptions.hasCrashed));
    this.#outputs.abandonStreams();
    if (exitCode === 0 && this.#outputs.hasFailed) process.exitCode = 1;
  }

  /** A failed run makes a file only if it has items for it. Replacing one takes more than that. */
  #judge(exitCode: number, hasCrashed: boolean): Verdict {
    if (this.#isBehindJob) return { mayCreate: false, mayReplace: false };
    const hasResult = this.#outputs.count > 0 || exitCode === 0;
    const hasFetched = this.#hasFetched();
    const isCutShort = hasCrashed || this.#outputs.hasFailed;
    const isSignalled = exitCode > 128;
    return {
      mayCreate: hasResult || isSignalled,
      mayReplace: hasResult && hasFetched && !isCutShort,
    };
  }

  /** Whether any page came: in this run, in an earlier run of its job, or to another worker. */
  #hasFetched(): boolean {
    return this.#crawler.stats.responses > 0 || storeOf(this.#crawler)?.hasEarlierPages === true;
  }

  #exitCode(interruptions: Interruptions): number {
    if (interruptions.exitCode !== undefined) return interruptions.exitCode;
    if (this.#outputs.hasFailed) return 1;
    // The reader has had enough, as `head` does.
    if (this.#outputs.broken.called) return 0;
    const { errorsByCause } = this.#crawler.stats;
    if (!this.#hasFetched() || errorsByCause.spider || errorsByCause.middleware) return 1;
    return 0;
  }
}
