// node crawl.js START_URL SLOTS
// Crawlee is installed in this folder, by the benchmark alone, so that learners never download it.
import { CheerioCrawler, Configuration, log, LogLevel } from "@crawlee/cheerio";

const [startUrl, slots] = process.argv.slice(2);
const concurrency = Number(slots);
const counts = { items: 0, titles: 0 };
log.setLevel(LogLevel.OFF);

const options = {
  // With the three equal there is no ramp, and no slowing down when the processor is busy.
  minConcurrency: concurrency,
  maxConcurrency: concurrency,
  autoscaledPoolOptions: { desiredConcurrency: concurrency, maybeRunIntervalSecs: 0.05 },
  // Sessions, cookies and made-up browser headers cost time, and this job needs none of them.
  useSessionPool: false,
  persistCookiesPerSession: false,
  preNavigationHooks: [
    (_context, gotOptions) => {
      Object.assign(gotOptions, { useHeaderGenerator: false, http2: false, followRedirect: false });
    },
  ],
  async requestHandler({ $, request, response, enqueueLinks }) {
    if (response.statusCode !== 200) return;
    const item = { url: request.url, title: $("title").first().text() };
    counts.items++;
    if (item.title) counts.titles++;
    await enqueueLinks({ selector: "a, area", strategy: "same-origin" });
  },
};

await new CheerioCrawler(options, new Configuration({ persistStorage: false })).run([startUrl]);
console.log(JSON.stringify(counts));
