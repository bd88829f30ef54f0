import type { Experiments } from "./experiment.ts";

export default {
  looks: {
    program: "lessons/support/programs/20-looks.ts",
    shows: "1000 hosts: 501 looks a request in the plain queue, 2 in ours",
  },
  "no-timer": {
    file: "src/queue/host-queue.ts",
    edit: ["this.#wakeWhenReady(now);", ""],
    part: 4,
    shows: "with 8 requests left over",
    answer:
      "One from each host. When those two end, the Engine takes a step, but neither host is ready " +
      "yet. Nothing brings another step, and `size` is above 0, so the crawl neither goes on nor " +
      "closes. The program stops it after five seconds.",
  },
  "trust-the-host": {
    file: "src/queue/lane.ts",
    edit: ["Math.max(this.host.readyAt, this.#handedOutAt + this.host.gap)", "this.host.readyAt"],
    part: 5,
    shows: "[b2──────",
    answer:
      "`b2` gets a slot at 0 ms, because the Host has not yet heard of `b1`. The delay is still " +
      "kept, by the throttle, but `b2` sleeps through it in a slot that a third host could have used.",
  },
  "one-slot": {
    edit: ["concurrency: 3", "concurrency: 1"],
    part: 2,
    shows: ["slow.test: last page at 3600 ms", "books.test: last page at 4000 ms"],
    answer:
      "No. Whenever the one slot is free, no host has anything in flight, so the oldest request " +
      "goes. This queue shares out slots, and not turns.",
  },
} satisfies Experiments;
