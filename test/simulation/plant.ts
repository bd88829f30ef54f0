// Shows that the simulation can fail: each fault is planted in turn in a temporary copy of src.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const SEEDS = 1000;
const ENGINE = "engine/engine.ts";
const SCRAPER = "scrape/scraper.ts";
const HOST_QUEUE = "queue/host-queue.ts";
const VISITS = "queue/visit-filter.ts";
const MEMORY = "crawler/store/memory.ts";
const RETRY = "download/middleware/retry.ts";
const ROBOTS = "download/middleware/robots.ts";
const THROTTLE = "download/middleware/throttle.ts";

/** The faults of the first article. Each edit is a file, a text in it, and what takes its place. */
const FIRST_DRAFT_FAULTS = {
  "A failed download keeps its slot": [
    [
      ENGINE,
      "this.slots.release(slot);",
      "if (outcome instanceof Error) return; this.slots.release(slot);",
    ],
  ],
  "There is no timeout": [["download/timeout.ts", "callLater(timeout,", "callLater(Infinity,"]],
  "A callback that throws loses the wake-up": [
    [SCRAPER, "this.parts.onError(request, toError(thrown));", "throw thrown;"],
    [
      ENGINE,
      "addErrback((error) => this.#reportError(error)",
      "addErrback((error) => this.#reportError(error) ?? true",
    ],
    [ENGINE, "working.addCallback(() => {", "working.addCallback((hasThrown) => {"],
    [ENGINE, "endJob();", "endJob(); if (hasThrown) return;"],
  ],
  "The close deferred fires several times": [
    ["engine/slots.ts", "if (!this.closed.called) ", ""],
    [ENGINE, "this.#fillSlots();", "this.#fillSlots(); if (this.#isDone()) this.slots.close();"],
  ],
  "There is no duplicate filter": [["crawler/screen.ts", "filter.isDuplicate(request)", "false"]],
  "Every body is decoded as UTF-8": [
    ["http/messages.ts", "TextDecoder(this.encoding)", "TextDecoder()"],
  ],
  "A callback's list is dropped": [
    [
      SCRAPER,
      "iterateOutputs(callSpider())",
      "iterateOutputs([callSpider()].find((given) => !Array.isArray(given)))",
    ],
  ],
  "A Request does not fall back to parse": [
    ["spiders/spider.ts", "?? this.parse", "?? (() => {})"],
  ],
  "Start requests are drained first": [["engine/start-feed.ts", "!Array.isArray(starts)", "false"]],
  "The queue is global": [
    [
      MEMORY,
      "new HostQueue(reactor, hosts)",
      "(globalThis.queue ??= new HostQueue(reactor, hosts))",
    ],
  ],
  "response.url ignores redirects": [
    [
      "http/reply-fields.ts",
      "withoutFragment(request.url)",
      "(request.redirects[0] ?? request).url",
    ],
  ],
};

/** The faults that come with many hosts, retries, redirects and a queue of the user's own. */
const LATER_FAULTS = {
  "Nothing wakes when a host becomes ready": [[HOST_QUEUE, "this.#wakeWhenReady(now);", ""]],
  "Nothing wakes when robots.txt has come": [["queue/hosts.ts", "this.#hosts.onHoldEnded();", ""]],
  "Nothing wakes when a retry falls due": [[HOST_QUEUE, "this.#wake();", ""]],
  "A delay is waited out in the slot": [
    ["queue/lane.ts", "Math.max(this.host.readyAt, this.#handedOutAt + this.host.gap)", "0"],
  ],
  "A retry waits in the slot": [[HOST_QUEUE, "wait <= 0", "true"]],
  "Requests wait in slots for another's robots.txt": [
    ["queue/lane.ts", " || this.host.isHeld", ""],
  ],
  "The request that fetched robots.txt waits in its slot": [
    [ROBOTS, "throw new TryLater(", "new TryLater("],
  ],
  "Priority is ignored": [["queue/line.ts", "Math.min(priority, 0) : priority", "0 : 0"]],
  "A newcomer goes first in its host's line": [
    [
      "queue/line.ts",
      "else this.#back.behind = place;",
      "else return void (this.#front = { ...place, behind: this.#front });",
    ],
  ],
  "The busiest host goes first": [
    [HOST_QUEUE, "one.inFlight < other.inFlight", "one.inFlight > other.inFlight"],
  ],
  "Crawl-delay is ignored": [[ROBOTS, "host.slowDownTo(crawlDelay);", ""]],
  "Retry-After is ignored": [[THROTTLE, "host.pauseFor(retryAfter(response));", ""]],
  "A failing host is not spaced out": [["queue/hosts.ts", "this.#failuresInARow += 1;", ""]],
  "A host that has recovered is still spaced out": [[THROTTLE, "host.noteAnswer();", ""]],
  "A user's queue gets a retry sent early": [[RETRY, "timeLeft > 0", "false"]],
  "A retry counts as scheduled": [
    [
      "crawler/outcomes.ts",
      "queue.enqueue(outcome.again);",
      'queue.enqueue(outcome.again); events.report("scheduled", request);',
    ],
  ],
  "A retry counts as a redirect": [
    [
      "observers/stats.ts",
      "outcome instanceof Request",
      "outcome instanceof Request || outcome.again",
    ],
  ],
  "A redirect's target goes to the back": [
    ["download/middleware/redirect.ts", "request.priority + 1", "request.priority"],
  ],
  "A redirect is dropped because another callback had the page": [
    [VISITS, "${this.#nameOf(callback)}", ""],
  ],
  "A redirect is never a duplicate": [
    [VISITS, "!answersASubmission(request)", "source === undefined"],
  ],
  "A redirect loop ends in silence": [
    [VISITS, "this.#unfinished.add(this.#visitOf(source));", ";"],
  ],
  "A stop loses items uncounted": [
    ["crawler/scrape-side.ts", 'events.report("dropped", request, "stopped");', "return;"],
  ],
  "A request is acknowledged before its outputs": [
    [ENGINE, "this.scheduler.acknowledge?.(request);", ""],
    [
      ENGINE,
      "this.#handOn(request, outcome);",
      "this.scheduler.acknowledge?.(request); this.#handOn(request, outcome);",
    ],
  ],
  "A page that a stop cut off is acknowledged": [
    [
      "crawler/stopping.ts",
      "await sleep(this.#reactor, 0);",
      "await sleep(this.#reactor, 0); await sleep(this.#reactor, 0);",
    ],
  ],
  "A user's seen set is ignored": [[MEMORY, "settings.seen ?? ", ""]],
};

const root = join(import.meta.dirname, "../..");
const copy = mkdtempSync(join(tmpdir(), "crazy-scrapy-"));
const copyIn = (path) => cpSync(join(root, path), join(copy, path), { recursive: true });

function edit([file, right, wrong]) {
  const path = join(copy, "src", file);
  const source = readFileSync(path, "utf8");
  assert.ok(source.includes(right), `${file} no longer holds: ${right}`);
  writeFileSync(
    path,
    source.replace(right, () => wrong),
  );
}

/** The promise that the first failing seed breaks, or undefined if all seeds pass. */
function brokenPromise(edits) {
  cpSync(join(copy, "original"), join(copy, "src"), { recursive: true });
  edits.forEach(edit);
  const command = ["--import", "tsx", "test/simulation/soak.ts", String(SEEDS), "--no-shrink"];
  const { status, stderr } = spawnSync(process.execPath, command, {
    cwd: copy,
    encoding: "utf8",
    timeout: 120_000,
  });
  if (status === 0) return undefined;
  const promise = /Error.*Broken: (.*)/.exec(stderr)?.[1];
  assert.ok(promise, `The simulation did not run:\n${stderr}`);
  return `${promise} (seed ${/seed: (\d+)/.exec(stderr)[1]})`;
}

try {
  ["package.json", "tsconfig.json", "test/simulation", "test/faults", "test/support"].forEach(
    copyIn,
  );
  cpSync(join(root, "src"), join(copy, "original"), { recursive: true });
  symlinkSync(join(root, "node_modules"), join(copy, "node_modules"), "junction");
  assert.equal(brokenPromise([]), undefined);
  for (const [fault, edits] of Object.entries({ ...FIRST_DRAFT_FAULTS, ...LATER_FAULTS })) {
    const promise = brokenPromise(edits);
    console.log(promise ? `${fault}. Broken: ${promise}` : `NOT CAUGHT: ${fault}`);
    if (!promise) process.exitCode = 1;
  }
} finally {
  rmSync(copy, { recursive: true });
}
