import type { Exercise } from "../exercise.ts";

const PUT = "    this.#shelf.put(id, request);\n";
const ADMIT = "    this.#admit(id, request);\n  }\n\n  /** The request stays";
const SORT = ".sort((one, other) => one.id - other.id)";
const RESTORE = "for (const { id, request } of leftOver) this.#admit(id, request);";
const SECOND_ID = "else ids.push(id);";
const LET_GO = "if (ids.length === 0) this.#ids.delete(request);";

export default {
  title: "DurableQueue",
  file: "src/stores/durable-queue.ts",
  hints: [
    "Begin with a wrapper that only passes each call on to `inner`. Then add the shelf: one " +
      "method puts, one deletes, and the constructor reads.",
    "`acknowledge` gets a request, and `shelf.delete` wants a number. So remember which number " +
      "each request has. A `Map` can have an object as its key.",
    `keep:         a Map from each request to its number, and the highest number so far
enqueue:      take the next number; put the request on the shelf; remember the number; queue it
acknowledge:  look the number up; if there is one, delete it from the shelf and from the Map
constructor:  sort the entries by number; for each, do as enqueue does, but keep its number
              and put nothing`,
  ],
  reliesOn: [
    {
      exercise: "10",
      rules: ["scheduler.acknowledge?.(request)"],
      reason: "This lesson has the Engine acknowledge its requests",
    },
  ],
  wrongAnswers: [
    {
      mistake: "size counts the requests that are under way",
      edit: ["return this.#inner.size;", "return this.#ids.size;"],
      rule: "come out as the inner queue",
      says: "under way",
    },
    {
      mistake: "the inner queue never hears of a free slot",
      edit: ["this.#inner.release?.(request);", ""],
      rule: "are passed on",
      says: "`release`",
    },
    {
      mistake: "the inner queue is taken to have every method",
      edit: ["this.#inner.open?.(wake);", "this.#inner.open(wake);"],
      rule: "are passed on",
      says: "optional",
    },
    {
      mistake: "every request gets the same number",
      edit: ["const id = this.#lastId + 1;", "const id = 1;"],
      rule: "puts the request on the shelf",
      says: "same number",
    },
    {
      mistake: "it forgets a request as it gives it out",
      edit: [
        "return this.#inner.next();",
        "const next = this.#inner.next(); if (next) this.#shelf.delete(this.#ids.get(next)[0]); return next;",
      ],
      rule: "stays on the shelf",
      says: "`next` deletes",
    },
    {
      mistake: "it forgets a request when its slot is freed",
      edit: [
        "this.#inner.release?.(request);",
        "this.#inner.release?.(request); this.#shelf.delete(this.#ids.get(request)[0]);",
      ],
      rule: "stays on the shelf",
      says: "callback has yet to run",
    },
    {
      mistake: "it takes acknowledgements to come in order",
      edit: [
        "this.#shelf.delete(id);",
        "this.done = (this.done ?? 0) + 1; this.#shelf.delete(this.done);",
      ],
      rule: "in any order",
      says: "oldest",
    },
    {
      mistake: "it knows a request by its URL",
      edit: [
        ["this.#ids.get(request) ?? []", "this.#ids.get(request.url) ?? []"],
        ["const ids = this.#ids.get(request);", "const ids = undefined;"],
        ["this.#ids.set(request, [id])", "this.#ids.set(request.url, [id])"],
      ],
      rule: "in any order",
      says: "by its URL",
    },
    {
      mistake: "an unknown request is deleted all the same",
      edit: ["if (id === undefined) return;", ""],
      rule: "a second time",
      says: "no number",
    },
    {
      mistake: "what is left over keeps the shelf's order",
      edit: [SORT, ""],
      rule: "lowest number first",
      says: "no particular order",
    },
    {
      mistake: "numbers are sorted as text",
      edit: [SORT, ".sort((one, other) => String(one.id).localeCompare(String(other.id)))"],
      rule: "lowest number first",
      says: "as text",
    },
    {
      mistake: "what is left over is stored again",
      edit: [RESTORE, "for (const { request } of leftOver) this.enqueue(request);"],
      rule: "keeps its number",
      says: "calls `enqueue`",
    },
    {
      mistake: "numbers go on from the count of what is left",
      edit: [RESTORE, `${RESTORE} this.#lastId = leftOver.length;`],
      rule: "higher than any",
      says: "gaps",
    },
    {
      mistake: "a request that the shelf refuses is queued",
      edit: [
        [PUT, ""],
        [ADMIT, `this.#admit(id, request);\n${PUT}}\n/** The request stays`],
      ],
      rule: "If `put` throws",
      says: "before",
    },
    {
      mistake: "the Map keeps every request",
      edit: [LET_GO, ""],
      rule: "lets go",
      says: "still",
    },
    {
      mistake: "no hardening at all, which must still run a job",
      edit: [
        [SECOND_ID, "else this.#ids.set(request, [id]);"],
        [LET_GO, ""],
      ],
      rule: "queued twice",
      says: "Solved",
    },
  ],
} satisfies Exercise;
