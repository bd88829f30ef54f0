// Crawlee is installed in this folder, by the benchmark alone, so that learners never download it.
import { CheerioCrawler, Configuration, log, LogLevel } from "@crawlee/cheerio";
import { valuesIn } from "../values.js";

const { startUrls, slots: concurrency, queries } = JSON.parse(process.argv[2]);
const counts = { items: 0, values: 0 };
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
  async requestHandler({ $, response, enqueueLinks }) {
    if (response.statusCode !== 200) return;
    const select = (css, node) => $(node).find(css).toArray();
    counts.items++;
    counts.values += valuesIn($.root(), select, queries).filter(Boolean).length;
    await enqueueLinks({ selector: "a, area", strategy: "same-origin" });
  },
};

await new CheerioCrawler(options, new Configuration({ persistStorage: false })).run(startUrls);
console.log(JSON.stringify(counts));
