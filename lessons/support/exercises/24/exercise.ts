import type { Exercise } from "../exercise.ts";

export default {
  title: "Lookout",
  file: "src/stores/redis/lookout.ts",
  hints: [
    "It is a loop: ask, wait for the answer, judge it, pause, and ask again. Get that working " +
      "first, with `noteWrite` giving a function that does nothing.",
    "An answer can be trusted only if no write of yours was under way at any time between the " +
      "question and the answer. So you need to know how many are under way when you ask, and " +
      "whether one has begun since.",
    `state:      mayClose, the number of writes under way, "this census is stale", "stopped"
noteWrite:  mayClose is false, the census is stale, count one more; the function counts one fewer
each look:  it is stale from the start if a write is under way
            await the census, catching a failure
            if stopped, go no further
            mayClose = there is an answer, it says over, and it is not stale
            wake if mayClose, and look again after the interval`,
  ],
  timeLimit: 60_000,
  reliesOn: [
    {
      exercise: "10",
      rules: ["scheduler.acknowledge?.(request)", "After `stop()`", "`stop(reason)` also"],
      reason: "This lesson has workers acknowledge their requests, and stops one",
    },
  ],
  wrongAnswers: [
    {
      mistake: "over when the queue is empty",
      edit: ["if (census.held > 0) return false;", ""],
      rule: "while any worker holds",
      says: "may still give links",
    },
    {
      mistake: "over when nobody is working",
      edit: ["if (census.waiting > 0) return false;", ""],
      rule: "while a request waits",
      says: "`waiting`",
    },
    {
      mistake: "over before it has begun",
      edit: ["return census.isSeeded;", "return true;"],
      rule: "before the crawl is seeded",
      says: "has not begun",
    },
    {
      mistake: "no news is taken for good news",
      edit: ["  mayClose = false;\n  readonly", "  mayClose = true;\n  readonly"],
      rule: "until the first answer",
      says: "knows nothing",
    },
    {
      mistake: "the Engine is not woken",
      edit: ["if (this.mayClose) this.#parts.wake();", ""],
      rule: "calls `wake()`",
      says: "asleep",
    },
    {
      mistake: "it asks only once",
      edit: ["() => this.start()", "() => {}"],
      rule: "`CENSUS_INTERVAL` ms after",
      says: "only once",
    },
    {
      mistake: "it asks on a fixed beat",
      edit: [
        ["this.#timer = this.#parts.reactor.callLater(CENSUS_INTERVAL, () => this.start());", ""],
        [
          "void this.#look();",
          "void this.#look();\n" +
            "this.#timer = this.#parts.reactor.callLater(CENSUS_INTERVAL, () => this.start());",
        ],
      ],
      rule: "`CENSUS_INTERVAL` ms after",
      says: "from the answer",
    },
    {
      mistake: "it stops asking once all is over",
      edit: [
        "if (this.mayClose) this.#parts.wake();",
        "if (this.mayClose) return this.#parts.wake();",
      ],
      rule: "`CENSUS_INTERVAL` ms after",
      says: "a timer or a listener",
    },
    {
      mistake: "each question wipes out the last answer",
      edit: ["const census = await", "this.mayClose = false;\nconst census = await"],
      rule: "`CENSUS_INTERVAL` ms after",
      says: "cleared as a census begins",
    },
    {
      mistake: "the Engine is woken only the first time",
      edit: [
        "if (this.mayClose) this.#parts.wake();",
        "if (this.mayClose && !this.woke) this.#parts.wake();\nthis.woke ||= this.mayClose;",
      ],
      rule: "`CENSUS_INTERVAL` ms after",
      says: "a second time",
    },
    {
      mistake: "an answer that comes after stop starts the loop again",
      edit: ["if (this.#isStopped) return;", ""],
      rule: "After `stop()`",
      says: "on its way",
    },
    {
      mistake: "a failure counts as an empty crawl",
      edit: ["return undefined;", "return { waiting: 0, held: 0, isSeeded: true };"],
      rule: "A census that fails",
      says: "proves nothing",
    },
    {
      mistake: "a write leaves the last answer standing",
      edit: ["this.mayClose = false;\n", ""],
      rule: "`noteWrite()` makes",
      says: "at once",
    },
    {
      mistake: "only the writes under way at the answer count",
      edit: ["!this.#isCensusStale;", "this.#writesUnderWay === 0;"],
      rule: "was asked for during a write",
      says: "before the write arrived",
    },
    {
      mistake: "only the writes under way at the question count",
      edit: ["this.#isCensusStale = true;", ""],
      rule: "begins while a census",
      says: "after the question",
    },
    {
      mistake: "no hardening at all: a flag for the writes, and errors told after a stop",
      edit: [
        ["this.#writesUnderWay -= 1;", "this.#writesUnderWay = 0;"],
        ["if (!this.#isStopped) this.#parts.onError", "this.#parts.onError"],
      ],
      rule: "Writes may overlap",
      says: "Solved",
    },
  ],
} satisfies Exercise;
