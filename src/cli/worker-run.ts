import type { OutputFile } from "#cli/options";
import { USUAL_POLICY } from "#cli/outputs";
import { Run } from "#cli/run";
import { requireLink } from "#crawler/store/link";
import { catchUpSharedFeed, openSharedFeed } from "#feeds/shared-feed";

/** A run under `--redis`. Other workers may be writing to the same files. */
export class WorkerRun extends Run {
  protected override async open(): Promise<boolean> {
    const { files } = this.options;
    const link = requireLink(this.crawler.engine);
    // A page is acknowledged only after its items are in the outputs.
    link.flushOutputs = () => this.outputs.flush();
    const { sharing } = await link.open();
    if (sharing === undefined) throw new Error("This store cannot be shared");

    if (sharing.wasFinished) {
      // Its files are whole, and must not be replaced.
      await link.close();
      for (const { path } of files) catchUpSharedFeed(path, sharing.id);
      return false;
    }

    const open = ({ path, overwrite }: OutputFile) => {
      return openSharedFeed(path, { overwrite, crawlId: sharing.id });
    };
    try {
      await this.outputs.open(files, { ...USUAL_POLICY, open });
    } catch (thrown) {
      await link.close();
      throw thrown;
    }
    return true;
  }
}
