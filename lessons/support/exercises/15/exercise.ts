import type { Exercise } from "../exercise.ts";

export default {
  title: "Politeness",
  file: ["src/queue/hosts.ts", "src/download/take-turn.ts"],
  hints: [
    "Hosts keeps a Map from a host name to its Host. A Host needs the clock, the delay and later " +
      "`onHoldEnded`, so give its constructor the Hosts itself, and the delay.",
    "Store what has happened, and work out `readyAt` each time that it is asked for. A stored " +
      "`readyAt` would be out of date as soon as the gap changed.",
    `a Host keeps:  its delay, when its last download started, until when it is paused,
               and how many holds are under way
readyAt:       the later of (the last start + gap) and (the end of the pause)
takeTurn:      for as long as the host is not ready, sleep until its readyAt; then note the start
holdDuring:    count one more hold, and await the work
               finally: count one less, and call onHoldEnded
harder:        also keep how many failures have come in a row, and when the first did`,
  ],
  wrongAnswers: [
    {
      mistake: "a new Host for every call",
      edit: ["this.#byName.set(hostname, host);", ""],
      rule: "gives the same Host",
      says: "not remembered",
    },
    {
      mistake: "the port is part of the name",
      edit: ["const hostname = hostnameOf(url);", "const hostname = new URL(url).host;"],
      rule: "gives the same Host",
      says: "`hostname`",
    },
    {
      mistake: "the first download waits too",
      edit: ["#lastStart = -Infinity;", "#lastStart = 0;"],
      rule: "A new host is ready at once",
      says: "started at time 0",
    },
    {
      mistake: "the gap is counted from the present",
      edit: [
        "this.#lastStart + this.gap",
        "(this.#lastStart < 0 ? 0 : this.#hosts.clock.now() + this.gap)",
      ],
      rule: "After `noteStart()`",
      says: "moves as time passes",
    },
    {
      mistake: "the real clock is used",
      edit: ["this.#lastStart = this.#hosts.clock.now();", "this.#lastStart = Date.now();"],
      rule: "After `noteStart()`",
      says: "`Date.now()`",
    },
    {
      mistake: "a Crawl-delay shortens the delay",
      edit: ["Math.max(this.#delay, delay)", "delay"],
      rule: "never lowers it",
      says: "larger of the two",
    },
    {
      mistake: "a wait is taken for a time",
      edit: ["this.#hosts.clock.now() + wait", "wait"],
      rule: "`pauseFor(wait)` puts",
      says: "a length of time",
    },
    {
      mistake: "a later reply ends the pause",
      edit: [
        "Math.max(this.#pausedUntil, this.#hosts.clock.now() + wait)",
        "this.#hosts.clock.now() + wait",
      ],
      rule: "Whichever ends later",
      says: "A short wait replaced",
    },
    {
      mistake: "the turn is not noted",
      edit: ["host.noteStart();", ""],
      rule: "sleeps until the host's `readyAt`",
      says: "must call `noteStart()`",
    },
    {
      mistake: "it sleeps for `readyAt` ms",
      edit: ["host.readyAt - reactor.clock.now()", "host.readyAt"],
      rule: "sleeps until the host's `readyAt`",
      says: "`readyAt` is a moment",
    },
    {
      mistake: "it looks at the host only once",
      edit: ["while (host.readyAt >", "if (host.readyAt >"],
      rule: "wait for one host",
      says: "Look again after each sleep",
    },
    {
      mistake: "the work is returned, and not awaited",
      edit: ["await work();", "return work();"],
      rule: "calls `work` and waits for it",
      says: "`await work()`",
    },
    {
      mistake: "the queue is not told that a hold has ended",
      edit: ["this.#hosts.onHoldEnded();", ""],
      rule: "When the work has ended",
      says: "nothing wakes",
    },
    {
      mistake: "a failure keeps the hold",
      edit: ["} finally {", "} catch (error) {\nthrow error;\n}\n{"],
      rule: "If the work fails",
      says: "`finally`",
    },
    {
      mistake: "no hardening at all, which must still crawl the practice site",
      edit: [
        ["this.#holds += 1;", "this.#holds = 1;"],
        ["this.#holds -= 1;", "this.#holds = 0;"],
        ["this.#failuresInARow += 1;", ""],
      ],
      rule: "Holds may overlap",
      says: "Solved",
    },
  ],
} satisfies Exercise;
