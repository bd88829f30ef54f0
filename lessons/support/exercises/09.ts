import type { Exercise } from "./exercise.ts";

export default {
  title: "Slots",
  file: "src/engine/slots.ts",
  cut: ["free", "take", "release", "keepOpen", "closeIfIdle", "close"],
  hints: [
    "`downloads` and `jobs` are all the state that you need. A Deferred's `called` says whether it has fired.",
    "Slots are freed in any order, so the number of downloads is not the next free slot. A Set tells objects " +
      "apart by identity, so a new `{ label }` is a new job. Idle means three things at once.",
    `free: size, less the number of downloads
take: count up from 0 to a number that downloads lacks, store the request there, and return the number
release: delete that number
keepOpen: add a new job object, and return a function that deletes that same object
closeIfIdle: close() if the queue, the downloads and the jobs are all empty
close: fire closed, unless it has been called`,
  ],
  wrongAnswers: [
    {
      mistake: "the count is taken for the next slot",
      edit: ["while (this.downloads.has(slot)) slot += 1;", "slot = this.downloads.size;"],
      rule: "the lowest slot that is free",
    },
    {
      mistake: "closing while a callback runs",
      edit: [" && this.jobs.size === 0", ""],
      rule: "does nothing while",
      says: "a callback is still running",
    },
    {
      mistake: "closing while requests are queued",
      edit: ["queued === 0 && ", ""],
      rule: "does nothing while",
      says: "still in the queue",
    },
    {
      mistake: "closing when the last slot is freed",
      edit: ["this.downloads.delete(slot);", "this.downloads.delete(slot);\nthis.closeIfIdle(0);"],
      rule: "Neither `release` nor",
    },
    {
      mistake: "firing twice",
      edit: ["if (!this.closed.called) ", ""],
      rule: "fires only once",
      says: "AlreadyCalledError",
    },
  ],
} satisfies Exercise;
