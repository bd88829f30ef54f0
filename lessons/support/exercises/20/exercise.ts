import type { Exercise } from "../exercise.ts";

/** An edit that gives the queue a Lane with these members in place of ours. */
function laneWith(members: string): [string, string] {
  return [
    'import { Lane } from "#queue/lane";',
    `import { Lane as OurLane } from "#queue/lane";\nclass Lane extends OurLane { ${members} }`,
  ];
}

export default {
  title: "Many hosts",
  file: "src/queue/host-queue.ts",
  hints: [
    "Keep a Map from each Host to one record: its waiting requests, how many it has in flight, " +
      "and when you last gave one out. For the needed rules, `next` may look through them all.",
    "Work out when a record is ready each time that you look, because its Host changes without " +
      "telling you. One loop can find both the best ready record and the earliest time of the rest.",
    `enqueue:  count it, number it, and put it at the back of its host's line
next:     for each record that has a request waiting, and whose host is not held:
              its time is the later of (readyAt) and (last given out + gap)
              if that time has come, it may be the best; if not, it may be the earliest
          with a best:  note one more in flight and the time, and give its first request
          with none:    if there is an earliest time, set a timer to wake then
release:  note one less in flight`,
  ],
  wrongAnswers: [
    {
      mistake: "`size` never goes down",
      edit: ["this.size -= 1;", ""],
      rule: "On one host",
      says: "stays open",
    },
    {
      mistake: "one request in flight for each host",
      edit: [" ?? this.#bestBusyLane(now)", ""],
      rule: "On one host",
      says: "any number in flight",
    },
    {
      mistake: "the busiest host goes first",
      edit: ["one.inFlight < other.inFlight", "one.inFlight > other.inFlight"],
      rule: "the fewest requests in flight",
      says: "lowest count",
    },
    {
      mistake: "a release is not counted",
      edit: ["lane.noteReleased();", ""],
      rule: "`release(request)` ends",
      says: "one off",
    },
    {
      mistake: "a tie goes to the host that was seen first",
      edit: ["return compareRanks(one.waiting.first, other.waiting.first) < 0;", "return false;"],
      rule: "Between hosts with equally many",
      says: "order of the Map",
    },
    {
      mistake: "a host must be past its `readyAt`",
      edit: laneWith("get readyAt() { return Math.max(super.readyAt, this.host.readyAt + 1); }"),
      rule: "`readyAt` is still to come",
      says: "exactly its `readyAt`",
    },
    {
      mistake: "a hold is ignored",
      edit: laneWith("get readyAt() { return this.waiting.first ? this.host.readyAt : Infinity; }"),
      rule: "that `isHeld`",
      says: "no part of `readyAt`",
    },
    {
      mistake: "a host that was held with none in flight is lost",
      edit: [
        "this.#idle.takeReady(now) ??",
        "[...this.#lanes.values()].forEach((lane) => { " +
          "if (lane.host.isHeld && lane.inFlight === 0) lane.waiting.takeFirst(); }) ?? " +
          "this.#idle.takeReady(now) ??",
      ],
      rule: "that `isHeld`",
      says: "after its hold has ended",
    },
    {
      mistake: "the time of the last request begins as 0",
      edit: laneWith("get readyAt() { return Math.max(super.readyAt, this.host.gap); }"),
      rule: "one `gap` later",
      says: "ready at once",
    },
    {
      mistake: "only the Host is asked",
      edit: ["lane.noteHandedOut(now);", "lane.inFlight += 1;"],
      rule: "one `gap` later",
      says: "has not heard",
    },
    {
      mistake: "no timer is set",
      edit: ["this.#wakeWhenReady(now);", ""],
      rule: "first of those hosts",
      says: "Nothing called `wake`",
    },
    {
      mistake: "a time is taken for a wait",
      edit: ["callLater(earliest - now,", "callLater(earliest,"],
      rule: "first of those hosts",
      says: "a length of time",
    },
    {
      mistake: "it polls",
      edit: ["callLater(earliest - now,", "callLater(1,"],
      rule: "first of those hosts",
      says: "again and again",
    },
    {
      mistake: "the end of a hold wakes nobody",
      edit: ["this.#hosts.onHoldEnded = wake;", ""],
      rule: "When a hold ends",
      says: "`hosts.onHoldEnded`",
    },
    {
      mistake: "the hook is set before there is a `wake`",
      edit: [
        ["this.#hosts.onHoldEnded = wake;", ""],
        ["this.#hosts = hosts;", "this.#hosts = hosts; hosts.onHoldEnded = this.#wake;"],
      ],
      rule: "When a hold ends",
      says: "is set, but does not call",
    },
    {
      mistake: "a held host counts towards the timer",
      edit: [
        "Math.min(earliest, lane.readyAt)",
        "Math.min(earliest, lane.host.isHeld ? now : lane.readyAt)",
      ],
      rule: "When a hold ends",
      says: "A held host sets a timer",
    },
    {
      mistake: "a retry goes at once, which must still crawl the practice site",
      edit: ["wait <= 0", "true"],
      rule: "counts in `size` at once",
      says: ["keep it out of the line", "Solved"],
    },
    {
      mistake: "a retry that falls due wakes nobody",
      edit: ["this.#wake();", ""],
      rule: "counts in `size` at once",
      says: "must also call `wake`",
    },
    {
      mistake: "old timers are not cancelled, which must still crawl the practice site",
      edit: ["this.#wakeTimer?.cancel();", ""],
      rule: "However often",
      says: "Solved",
    },
  ],
} satisfies Exercise;
