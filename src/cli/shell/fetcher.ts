// The shell's downloads are one crawl that stays open, so they share cookies, robots.txt and delays.
import { EventEmitter, on } from "node:events";
import { Crawler } from "#crawler/crawler";
import { resolveSettings, type Settings } from "#crawler/settings";
import { isDisallowed } from "#download/errors";
import type { DropCause } from "#engine/events";
import type { DownloadError, HttpResponse, Request } from "#http";
import { createLog } from "#observers/log";
import { Spider } from "#spiders";

export class Fetcher {
  readonly #crawler: Crawler;
  readonly #wanted = new EventEmitter();
  /** How to fail each fetch, by its errback, which the requests of its redirects share. */
  readonly #rejecters = new WeakMap<object, (error: Error) => void>();

  constructor(settings: Settings) {
    const log = createLog(resolveSettings(settings));
    const spider = new Spider();
    const wanted = on(this.#wanted, "request");
    spider.startRequests = async function* (): AsyncGenerator<Request> {
      for await (const [request] of wanted) yield request;
    };
    // The crawl's own log would tell of each failure twice, and take a person's pause for a hang.
    this.#crawler = new Crawler(spider, { ...settings, pageLimit: Infinity, logLevel: "silent" });
    const { events } = this.#crawler;
    events.on("retried", ({ url }, reason) => log("warn", `Retrying ${url}: ${reason}`));
    events.on("warning", (message) => log("warn", message));
    events.on("dropped", (request, cause) => this.#onDropped(request, cause));
  }

  /** Resolves after `stop()`. */
  async run(): Promise<void> {
    await this.#crawler.crawl();
  }

  stop(): void {
    this.#crawler.stop();
  }

  /** The page after redirects and retries, whatever its status. The Request's callback is unused. */
  fetch(request: Request): Promise<HttpResponse> {
    return new Promise((resolve, reject) => {
      const errback = (error: DownloadError): void => {
        if (error.kind === "status" && error.response) resolve(error.response);
        else reject(explain(error));
      };
      this.#rejecters.set(errback, reject);
      // No other request is coming, so this one must not wait for its turn in the cache.
      const meta = { ...request.meta, dontWait: true };
      const ours = request.replace({ callback: resolve, errback, meta, dontFilter: true });
      this.#wanted.emit("request", ours);
    });
  }

  #onDropped({ url, errback }: Request, cause: DropCause): void {
    // Only this kind of drop goes to the errback as well.
    if (cause === "robots" || errback === undefined) return;
    const reject = this.#rejecters.get(errback);
    reject?.(new Error(`Cannot fetch ${url}: it was dropped (${cause})`));
  }
}

function explain(error: DownloadError): Error {
  const advice = isDisallowed(error) ? ". To fetch it anyway, give --no-obey-robots." : "";
  return new Error(`Cannot fetch ${error.request.url}: ${error.message}${advice}`);
}
