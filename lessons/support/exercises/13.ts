import type { Exercise } from "./exercise.ts";

export default {
  title: "Scraper",
  file: "src/engine/scraper.ts",
  cut: ["scrape", "#process", "#fail"],
  hints: [
    "`iterateOutputs(this.#callSpider(request, outcome))` gives the outputs. Report with " +
      "`this.parts.events.report(name, request, …)`; `EventMap` lists the details of each event.",
    "There are two places to catch. A throw in the callback ends the whole stream, so catch it around the " +
      "loop. A throw in `#process` should cost one output, so catch it inside the loop. Both go to `#fail`.",
    `scrape: try, for await each output:
          schedule a Request; else await #process, and #fail what that throws
          after every 1,000th, await sleep(reactor, 0)
        and #fail what the loop throws; then release() the outcome, if it is a page
#process: throw an Error as it is, and a TypeError for what is no item
          for each pipeline: await it, and throw a TypeError if it gave no item
          report "item"
#fail: report "dropped" for a DropItem, and "failed" for anything else`,
  ],
  wrongAnswers: [
    {
      mistake: "a pipeline is not awaited",
      edit: ["item = await pipeline(item)", "item = pipeline(item)"],
      rule: "awaits each",
    },
    {
      mistake: "the next output does not wait",
      edit: ["else await this.#process", "else void this.#process"],
      rule: "before it reads the next",
    },
    {
      mistake: "one bad item loses the rest of the page",
      edit: [".catch((thrown) => this.#fail(request, thrown))", ""],
      rule: "the page's other outputs go on",
    },
    {
      mistake: "a drop counts as an error",
      edit: ["thrown instanceof DropItem", "false"],
      rule: "reports `dropped`",
    },
    {
      mistake: "an endless callback starves the loop",
      edit: ["await sleep(this.parts.reactor, 0);", ";"],
      rule: "lets other work in",
    },
  ],
} satisfies Exercise;
