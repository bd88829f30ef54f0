import type { Exercise } from "../exercise.ts";

export default {
  title: "Slots",
  file: "src/engine/slots.ts",
  hints: [
    "Three things need storing: the request in each slot, the jobs, and the close deferred. " +
      "`free`, `isIdle` and `pending` can be worked out from those whenever they are read.",
    "Slots are freed in any order, so the number of downloads is not the next free slot. A Set " +
      "tells objects apart by identity, so each new `{ label }` is a new job.",
    `state:     a Map from slot number to request, a Set of jobs, one Deferred
take:      throw if none is free
           count up from 0 to a number that the Map lacks, and store the request there
release:   delete that number
keepOpen:  add a new job object, and return a function that deletes that same object
close:     fire the Deferred, unless it has been fired
isOver:    look in each of the three places where a page can be`,
  ],
  wrongAnswers: [
    {
      mistake: "the count is taken for the next slot",
      edit: ["while (this.downloads.has(slot)) slot += 1;", "slot = this.downloads.size;"],
      rule: "the lowest slot that is free",
      says: "freed in any order",
    },
    {
      mistake: "a slot is made up when none is free",
      edit: ["if (this.free <= 0)", "if (false)"],
      rule: "With no slot free",
      says: "beyond `size`",
    },
    {
      mistake: "a job uses up a slot",
      edit: ["this.size - this.downloads.size", "this.size - this.downloads.size - this.jobs.size"],
      rule: "`keepOpen` adds a job",
      says: "counts jobs",
    },
    {
      mistake: "a job is ended by its label",
      edit: [
        "return () => this.jobs.delete(job);",
        "return () => this.jobs.forEach((one) => one.label === label && this.jobs.delete(one));",
      ],
      rule: "Two jobs with the same label",
      says: "by their labels",
    },
    {
      mistake: "idle while a callback runs",
      edit: [" && this.jobs.size === 0", ""],
      rule: "`isIdle` is true only",
      says: "does not look at the jobs",
    },
    {
      mistake: "idle while a download is under way",
      edit: ["this.downloads.size === 0 && ", "this.free > 0 && "],
      rule: "`isIdle` is true only",
      says: "every slot must be free",
    },
    {
      mistake: "a new close deferred on every read",
      edit: ["readonly closed = new Deferred();", "get closed() { return new Deferred(); }"],
      rule: "`closed` is one Deferred",
      says: "on every read",
    },
    {
      mistake: "close waits for the work",
      edit: ["if (!this.closed.called)", "if (this.isIdle && !this.closed.called)"],
      rule: "even while work is under way",
      says: "The caller decides",
    },
    {
      mistake: "firing twice",
      edit: ["if (!this.closed.called) ", ""],
      rule: "fires only once",
      says: ["AlreadyCalledError", "`called`"],
    },
    {
      mistake: "a flag that is set after the firing",
      edit: [
        "if (!this.closed.called) this.closed.callback();",
        "if (!this.isClosed) this.closed.callback();\nthis.isClosed = true;",
      ],
      rule: "fires only once",
      says: "before you fire",
    },
    {
      mistake: "closing when the last slot is freed",
      edit: [
        "this.downloads.delete(slot);",
        "this.downloads.delete(slot);\nif (this.isIdle) this.close();",
      ],
      rule: "Only `close` fires",
      says: "has yet to be read",
    },
    {
      mistake: "closing when the last job ends",
      edit: [
        "return () => this.jobs.delete(job);",
        "return () => { this.jobs.delete(job); if (this.isIdle) this.close(); };",
      ],
      rule: "Only `close` fires",
      says: "may have filled the queue",
    },
    {
      mistake: "over when the queue is empty",
      edit: [" && this.isIdle", ""],
      rule: "`isOver(queue)`",
      says: "still downloading",
    },
    {
      mistake: "over while a callback runs",
      edit: [" && this.isIdle", " && this.downloads.size === 0"],
      rule: "`isOver(queue)`",
      says: "still being read",
    },
    {
      mistake: "over while a request waits",
      edit: ["queue.size === 0 && ", ""],
      rule: "`isOver(queue)`",
      says: "does not look at the queue",
    },
    {
      mistake: "over only once it has been closed",
      edit: [" && this.isIdle", " && this.closed.called"],
      rule: "`isOver(queue)`",
      says: "never true",
    },
    {
      mistake: "no hardening at all, which must still crawl the practice site",
      edit: [
        "return () => this.jobs.delete(job);",
        "return () => this.jobs.delete([...this.jobs].find((one) => one.label === label));",
      ],
      rule: "Ending a job a second time",
      says: "Solved",
    },
  ],
} satisfies Exercise;
