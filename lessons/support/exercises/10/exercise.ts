import type { Exercise } from "../exercise.ts";

export default {
  title: "Engine",
  file: "src/engine/engine.ts",
  hints: [
    "Let one private method be the loop's step: only it starts downloads, and only it closes the " +
      "crawl. Then whatever changes the queue, the slots or the jobs has one duty, to call `wake()`.",
    "A request holds two things in turn: a slot while it downloads, and a job while it is scraped. " +
      "Give each back in a handler that runs on success and on failure, and wake after each. Take " +
      "the job in the same handler that frees the slot, so that the crawl never looks idle between.",
    `a step:      while a slot is free and the queue gives a request, start its download
             if slots are still free, offer them to the feed
             if the feed is done, the queue is empty and the slots are idle, close
a download:  take a slot, and deferWork parts.download
             however it ends: free the slot, hand the outcome on, wake
handing on:  take a job with slots.keepOpen
             deferWork: schedule a Request, or scrape anything else
             however it ends: report a failure, end the job, wake`,
  ],
  wrongAnswers: [
    {
      mistake: "the wake-up flag is never cleared",
      edit: ["      this.#isWaking = false;\n", ""],
      rule: "The crawl closes when nothing is left",
      says: ["never cleared", "Expected", "never  ←"],
    },
    {
      mistake: "no wake-up when a job ends",
      edit: ["endJob();\n      this.wake();", "endJob();"],
      rule: "The crawl closes when nothing is left",
      says: "did not call `wake()` when its last job ended",
    },
    {
      mistake: "the crawl is never closed",
      edit: ["if (this.#isDone()) this.slots.close();", ""],
      rule: "With no start requests",
      says: "does not call `slots.close()`",
    },
    {
      mistake: "no wake-up when a slot is freed",
      edit: [
        "this.#handOn(request, outcome);\n      this.wake();",
        "this.#handOn(request, outcome);",
      ],
      rule: "A slow `scrape` holds no slot",
      says: "stood empty while `scrape` ran",
    },
    {
      mistake: "a failure keeps its slot",
      edit: ["downloading.addBoth(", "downloading.addCallback("],
      rule: "If `download` rejects or throws",
      says: ["still holds its slot", "`addBoth`"],
    },
    {
      mistake: "closing while a download is under way",
      edit: ["this.slots.isOver(this.scheduler)", "this.scheduler.size === 0"],
      rule: "The crawl closes when nothing is left",
      says: "closed while a download was under way",
    },
    {
      mistake: "closing while a callback runs",
      edit: ["return this.parts.scrape(request, outcome);", "this.parts.scrape(request, outcome);"],
      rule: "A slow `scrape` holds no slot",
      says: "closed while `scrape` was still running",
    },
    {
      mistake: "one download a step",
      edit: ["      this.#download(request);\n", "      return this.#download(request);\n"],
      rule: "Every free slot is filled",
      says: "starts only one download",
    },
    {
      mistake: "a throw keeps its job",
      edit: ["working.addErrback((error) => this.#reportError(error));", ""],
      rule: "If `scrape` throws or rejects",
      says: "A job was never ended",
    },
    {
      mistake: "a redirect gets a parent",
      edit: ["this.schedule(outcome)", "this.schedule(outcome, request)"],
      rule: "with no parent",
      says: "a redirect has no page",
    },
    {
      mistake: "the queue is not told of a freed slot",
      edit: ["this.scheduler.release?.(request);", ""],
      rule: "Whenever a slot is freed",
      says: "is not called where the slot is freed",
    },
    {
      mistake: "closing while the queue holds a request back",
      edit: ["this.slots.isOver(this.scheduler)", "this.slots.isIdle"],
      rule: "not ready yet",
      says: "closed with a request in the queue",
    },
    {
      mistake: "a redirect is scheduled where a throw skips the wake-up",
      edit: [
        "this.#handOn(request, outcome);",
        "if (outcome instanceof Request) this.schedule(outcome); else this.#handOn(request, outcome);",
      ],
      rule: "If `screen` throws",
      says: ["Solved", "skipped the `wake()`"],
    },
    {
      mistake: "a redirected request is never acknowledged",
      edit: [
        "this.scheduler.acknowledge",
        "if (!(outcome instanceof Request)) this.scheduler.acknowledge",
      ],
      rule: "After a redirect",
      says: "acknowledged too",
    },
    {
      mistake: "`crawl` waits for the feed",
      edit: ["void this.feed.read(", "yield this.feed.read("],
      rule: "start requests is stuck",
      says: "waits for `feed.read`",
    },
    {
      mistake: "`stop` is left empty",
      edit: ["this.stopReason ??= reason;\n    this.feed.stop();\n    this.wake();", ""],
      rule: "After `stop()`",
      says: "stopReason",
    },
    {
      mistake: "the feed is not told of downloads",
      edit: ["this.feed.noteDownload();", ""],
      rule: "`feed.noteDownload()`",
      says: "reads only so far ahead",
    },
    {
      mistake: "no hardening at all, which must still crawl the practice site",
      edit: [
        [
          "this.#handOn(request, outcome);",
          "if (outcome instanceof Request) this.schedule(outcome); else this.#handOn(request, outcome);",
        ],
        ["if (this.#isWaking) return;", ""],
        ["this.feed.offer(this.slots.free)", "this.feed.offer(Infinity)"],
        [" || this.parts.needsBackout?.()", ""],
        ["this.feed.noteDownload();", ""],
        ["this.scheduler.acknowledge?.(request);", ""],
        ["this.stopReason ??= reason;\n    this.feed.stop();\n    this.wake();", ""],
      ],
      rule: "If `screen` throws",
      says: "Solved",
    },
  ],
} satisfies Exercise;
