import type { Exercise } from "../exercise.ts";

export default {
  title: "Scraper",
  file: "src/scrape/scraper.ts",
  hints: [
    "There are three jobs, and each can be a method: getting the stream of outputs from the " +
      "spider, reading that stream, and taking one item through the pipelines.",
    "There are two places to catch. A throw in the callback has ended its stream, so catch it " +
      "around the loop. A throw over one item should cost that item, so catch it inside the loop.",
    `the stream:  for a page, call the callback, and pass its outputs through the middlewares
             for a failure, call the errback if there is one
reading it:  for each output: a Request goes to onRequest; await "one item" for any other
             whatever this throws goes to onError
one item:    refuse what is no item
             for each pipeline: await it, and refuse what is no item
             onItem; whatever this throws goes to onError`,
  ],
  reliesOn: [
    {
      exercise: "10",
      rules: ["`parts.needsBackout()`", "After `stop()`", "`stop(reason)` also"],
      reason: "This lesson pauses and stops a crawl",
    },
  ],
  wrongAnswers: [
    {
      mistake: "the callback is called without its spider",
      edit: ["callback.call(spider, outcome,", "callback(outcome,"],
      rule: "For a page, `scrape` calls",
      says: "`this` is lost",
    },
    {
      mistake: "the Scraper's own bug is caught as if it were the callback's",
      edit: ["spider.callbackFor(request)", "spider.callbackFor(requets)"],
      rule: "For a page, `scrape` calls",
      says: "requets is not defined",
    },
    {
      mistake: "a Request is taken for an item",
      edit: ["if (output instanceof Request)", "if (false)"],
      rule: "Each Request that the callback gives",
      says: "`instanceof Request`",
    },
    {
      mistake: "a pipeline is not awaited",
      edit: ["item = await pipeline(item)", "item = pipeline(item)"],
      rule: "A pipeline may be async",
      says: "is not awaited",
    },
    {
      mistake: "each pipeline gets the first item",
      edit: ["await pipeline(item)", "await pipeline(output)"],
      rule: "in their order",
      says: "what the one before it gave",
    },
    {
      mistake: "the next output does not wait",
      edit: ["else await this.#process", "else void this.#process"],
      rule: "before it reads the next",
      says: "ran on",
    },
    {
      mistake: "what is thrown is not made an Error",
      edit: ["toError(thrown));\n    }\n    if", "thrown);\n    }\n    if"],
      rule: "If the callback throws",
      says: "`toError`",
    },
    {
      mistake: "one bad item loses the rest of the page",
      edit: [
        "onItem(request, item);\n    } catch (thrown) {",
        "onItem(request, item);\n    } catch (thrown) {\n      throw thrown;",
      ],
      rule: "If a pipeline throws or rejects",
      says: "outside the loop",
    },
    {
      mistake: "a pipeline that forgets to return is not noticed",
      edit: ["if (!isItem(item))", "if (false)"],
      rule: "If a pipeline gives what is no item",
      says: "after each pipeline",
    },
    {
      mistake: "a request with no errback is an error",
      edit: ["request.errback?.call", "request.errback.call"],
      rule: "For a DownloadError",
      says: "may have no errback",
    },
    {
      mistake: "the spider middleware is skipped",
      edit: ["passThrough(callbackMiddlewares, outcome, outputs)", "outputs"],
      rule: "`parts.callbackMiddlewares`",
      says: "not the one that `passThrough` gives",
    },
    {
      mistake: "no hardening at all, which must still crawl the practice site",
      edit: [
        ["if (outcome instanceof HttpResponse) outcome.release();", ""],
        ["passThrough(errbackMiddlewares, response, outputs)", "outputs"],
        [
          "outputs: ReturnType<typeof iterateOutputs> | undefined;",
          "outputs = iterateOutputs(callSpider());",
        ],
      ],
      rule: "`release()`",
      says: "Solved",
    },
  ],
} satisfies Exercise;
