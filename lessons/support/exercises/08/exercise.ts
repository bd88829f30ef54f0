import type { Exercise } from "../exercise.ts";

const REFILL = `    if (this.#leaving.length === 0) {
      this.#leaving = this.#arriving.reverse();
      this.#arriving = [];
    }
    return this.#leaving.pop();`;

/** Edits that make it an index that walks along one array, and then runs `cut`. */
function walkAndCut(cut: string): [string, string][] {
  const next = `if (this.size === 0) return undefined;
    const member = this.#arriving[this.#head];
    this.#arriving[this.#head++] = undefined;
    ${cut}
    return member;`;
  return [
    ["#leaving: T[] = [];", "#head = 0;"],
    [" + this.#leaving.length", " - this.#head"],
    [REFILL, next],
  ];
}

/** Edits that put a learner's Line in place of ours, and then make these mistakes in it. */
function plainLineWith(...mistakes: [string, string][]): [string, string][] {
  const plainLine = `export class Line {
    queues = new Map();
    highest() {
      return this.queues.get(Math.max(...this.queues.keys()));
    }
    get first() {
      return this.highest()?.front;
    }
    add(request, arrival) {
      const place = { request, arrival, priority: priorityInLine(request) };
      const queue = this.queues.get(place.priority);
      if (queue) queue.rest.enqueue(place);
      else this.queues.set(place.priority, { front: place, rest: new Scheduler() });
    }
    takeFirst() {
      const queue = this.highest();
      const taken = queue?.front;
      if (!taken) return undefined;
      queue.front = queue.rest.next();
      if (!queue.front) this.queues.delete(taken.priority);
      return taken.request;
    }
  }`;
  return [["export class Line {", `${plainLine}\nclass Unused {`], ...mistakes];
}

export default {
  title: "Scheduler",
  file: ["src/queue/scheduler.ts", "src/queue/line.ts"],
  hints: [
    "One private array, with `push` and `shift`, passes the first two stages. Do that first.",
    "To be quick, `next` must not move the other members. Either give each member a small " +
      "object that points to the one behind it, or use only `push` and `pop`, on two arrays: tip " +
      "one stack into another, and its oldest member is on top.",
    `a linked list:  keep the first link, the last link and a count
                enqueue hangs a new link behind the last; next steps the first one along
                take care when the list is empty, and when it becomes empty
two stacks:     enqueue pushes on one, and next pops from the other
                only when the second is empty, refill it with the first, reversed`,
    `a Line:     keep a Map from each priority to a Scheduler, which holds each request with its rank
add:        make the Scheduler for that priority if there is none, and enqueue
takeFirst:  take from the Scheduler of the highest priority, and delete that entry once it is empty
first:      the same search, and then look without taking: give your Scheduler a method for that`,
  ],
  wrongAnswers: [
    {
      mistake: "last in, first out",
      edit: ["this.#arriving.reverse()", "this.#arriving"],
      rule: "first in, first out",
      says: "same end",
    },
    {
      mistake: "size counts one stack",
      edit: [" + this.#leaving.length", ""],
      rule: "takes 1 from `size`",
      says: "counts",
    },
    {
      mistake: "newcomers jump the queue",
      edit: [
        "if (this.#leaving.length === 0) {\n      this.#leaving = this.#arriving.reverse();",
        "if (this.#arriving.length > 0) {\n      this.#leaving.push(...this.#arriving.reverse());",
      ],
      rule: "take turns",
      says: "ahead of",
    },
    {
      mistake: "duplicates are turned away",
      edit: [
        "this.#arriving.push(request);",
        "if (!this.#arriving.includes(request)) this.#arriving.push(request);",
      ],
      rule: "twice waits twice",
      says: "Set",
    },
    {
      mistake: "a falsy member is taken for none",
      edit: ["return this.#leaving.pop();", "return this.#leaving.pop() || undefined;"],
      rule: "Any value can be a member",
      says: "taken for",
    },
    {
      mistake: "one queue for the whole program",
      edit: [
        ["export class Scheduler", "const shared = [];\nexport class Scheduler"],
        ["#arriving: T[] = [];", "#arriving: T[] = shared;"],
      ],
      rule: "Two Schedulers",
      says: "outside the class",
    },
    {
      mistake: "an index walks along an array that keeps every member",
      edit: [
        ["#leaving: T[] = [];", "#head = 0;"],
        [" + this.#leaving.length", " - this.#head"],
        [REFILL, "return this.size > 0 ? this.#arriving[this.#head++] : undefined;"],
      ],
      rule: "lets go of a member",
      says: "still refers",
    },
    {
      mistake: "an index walks along an array that keeps every empty place",
      edit: walkAndCut(""),
      rule: "Its memory depends",
      says: "empty place",
    },
    {
      mistake: "the array is cut, and the index is not set back",
      edit: walkAndCut(
        "if (this.#head > this.size) this.#arriving = this.#arriving.slice(this.#head);",
      ),
      rule: "first in, first out",
      says: "A member was lost",
    },
    {
      mistake: "the array is cut every thousand calls",
      edit: walkAndCut(`if (this.#head > 1000) {
        this.#arriving = this.#arriving.slice(this.#head);
        this.#head = 0;
      }`),
      rule: "take constant time",
      says: "every so many calls",
    },
    {
      mistake: "`shift` on a long array",
      edit: [REFILL, "return this.#arriving.shift();"],
      rule: "take constant time",
      says: "`shift`",
    },
    {
      mistake: "ranks are compared with the lowest priority first",
      edit: ["other.priority - one.priority", "one.priority - other.priority"],
      rule: "`compareRanks`",
      says: "the wrong way round",
    },
    {
      mistake: "a newcomer goes first among its equals",
      edit: plainLineWith([
        "queue.rest.enqueue(place);",
        "{ queue.rest.enqueue(queue.front); queue.front = place; }",
      ]),
      rule: "Requests of one priority",
      says: "newest",
    },
    {
      mistake: "a Line ignores priorities",
      edit: ["if (priority !== 0)", "if (false)"],
      rule: "The highest priority goes first",
      says: "the order of arrival",
    },
    {
      mistake: "priorities are sorted as text",
      edit: plainLineWith([
        "Math.max(...this.queues.keys())",
        "[...this.queues.keys()].sort().pop()",
      ]),
      rule: "The highest priority goes first",
      says: "as text",
    },
    {
      mistake: "a retry jumps the line",
      edit: ["const priority = priorityInLine(request);", "const { priority } = request;"],
      rule: "what `priorityInLine` gives",
      says: "reads `request.priority`",
    },
    {
      mistake: "a priority that has run out is not forgotten",
      edit: plainLineWith(["if (!queue.front) this.queues.delete(taken.priority);", ""]),
      rule: "The highest priority goes first",
      says: "has run out",
    },
    {
      mistake: "a linked list keeps its old end",
      edit: ["if (this.#front === undefined) this.#back = undefined;", ""],
      rule: "can be used again, even",
      says: "old end",
    },
    {
      mistake: "`first` takes the request",
      edit: [
        "    return this.#firstPlace();",
        "const place = this.#firstPlace(); this.takeFirst(); return place;",
      ],
      rule: "`first` has the",
      says: "removes",
    },
    {
      mistake: "a Line sorts all its requests",
      edit: plainLineWith(
        [
          "const queue = this.queues.get(place.priority);",
          "return void this.all.push(place); let queue;",
        ],
        ["return this.highest()?.front;", "return this.all.sort(compareRanks)[0];"],
        [
          "const queue = this.highest();",
          "return this.all.sort(compareRanks).shift()?.request; let queue;",
        ],
        ["queues = new Map();", "all = [];"],
      ),
      rule: "With a few priorities",
      says: "a queue for each priority",
    },
    {
      mistake: "no hardening at all, which must still crawl the practice site",
      edit: plainLineWith(),
      rule: "a priority of its own",
      says: "Solved",
    },
  ],
} satisfies Exercise;
