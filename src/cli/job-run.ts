import { setTimeout as sleep } from "node:timers/promises";
import type { Interruptions } from "#cli/interruptions";
import { JobFiles } from "#cli/job-files";
import { asWritten } from "#cli/job-items";
import type { Options } from "#cli/options";
import type { Verdict } from "#cli/outputs";
import { READER_GRACE_MS, Run } from "#cli/run";
import type { FullSettings } from "#crawler/settings";
import { ClosedError } from "#crawler/spider-hooks";
import { requireLink } from "#crawler/store/link";
import type { Item } from "#http";
import { print, toError } from "#loop";
import type { Spider } from "#spiders";

/** A run under `--job`. An item goes first to the job, and from there to the outputs. */
export class JobRun extends Run {
  readonly #folder: string;
  /** True while the outputs may lack some of the job's items, and so must not become a file. */
  #isBehind = true;

  constructor(spider: Spider, options: Options, resolved: FullSettings, folder: string) {
    super(spider, options, resolved);
    this.#folder = folder;
  }

  /** The job comes before the outputs: it knows which existing files are its own. */
  protected override async open(): Promise<boolean> {
    const { files, target } = this.options;
    await requireLink(this.crawler.engine).open();
    await this.outputs.open(files, new JobFiles(this.#folder, target));
    return true;
  }

  protected override lastPipeline(item: Item): Item {
    return asWritten(item);
  }

  /** Crawls, and copies the job's items to the outputs. After a signal it waits only briefly. */
  protected override async crawl(interruptions: Interruptions): Promise<void> {
    const copying = this.#copyItems();
    const outOfTime = interruptions.signalled.then(async () => {
      await Promise.allSettled([this.crawler.crawl()]);
      await sleep(READER_GRACE_MS);
    });
    await Promise.race([copying, outOfTime]);
    await this.crawler.crawl();
  }

  protected override judge(exitCode: number, hasCrashed: boolean): Verdict {
    if (this.#isBehind) return { mayCreate: false, mayReplace: false };
    return super.judge(exitCode, hasCrashed);
  }

  async #copyItems(): Promise<void> {
    try {
      for await (const item of this.crawler.items()) {
        if (this.outputs.broken.called) return;
        await this.#copyItem(item);
      }
    } catch (thrown) {
      // That one comes after the last item, and `crawl()` gives it again.
      if (!(thrown instanceof ClosedError)) throw thrown;
    }
    this.#isBehind = false;
  }

  /** A program that ran the job may have stored an item that no format can write. */
  async #copyItem(item: Item): Promise<void> {
    try {
      await this.write(item);
    } catch (thrown) {
      print(`error: An item of the job is left out: ${toError(thrown).message}`);
    }
  }
}
