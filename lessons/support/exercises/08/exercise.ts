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

/** Edits that make the Line search its levels each time, where ours keeps them in a heap. */
const SEARCH_LEVELS: [string, string][] = [
  ["return this.#ranking.peek()?.first;", "return this.#highest()?.first;"],
  ["const level = this.#ranking.peek();", "const level = this.#highest();"],
  ["this.#ranking.push(newLevel);", ""],
  ["this.#ranking.pop();", ""],
  [
    "  add(place: Place): void {",
    `#highest() {
      return this.#levels.get(Math.max(...this.#levels.keys()));
    }
    add(place: Place): void {`,
  ],
];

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
    `a Line:     keep a Map from each priority to a Scheduler of its places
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
      mistake: "places are compared with the lowest priority first",
      edit: ["other.priority - one.priority", "one.priority - other.priority"],
      rule: "`comparePlaces`",
      says: "the wrong way round",
    },
    {
      mistake: "a Line ignores priorities",
      edit: [
        ["this.#levels.get(place.priority)", "this.#ranking.peek()"],
        ["this.#levels.set(place.priority, newLevel);", ""],
      ],
      rule: "The highest priority goes first",
      says: "the order of arrival",
    },
    {
      mistake: "priorities are sorted as text",
      edit: [
        "comparePlaces(one.first, other.first)",
        "String(one.first.priority) > String(other.first.priority) ? -1 : 1",
      ],
      rule: "The highest priority goes first",
      says: "as text",
    },
    {
      mistake: "a newcomer goes first among its equals",
      edit: ["level.rest.enqueue(place);", "level.rest.enqueue(level.first); level.first = place;"],
      rule: "Places of one priority",
      says: "newest",
    },
    {
      mistake: "a priority that has run out is not forgotten",
      edit: ["this.#levels.delete(taken.priority);", ""],
      rule: "A priority that has run out",
      says: "empty queue",
    },
    {
      mistake: "`first` takes the place",
      edit: ["return this.#ranking.peek()?.first;", "return this.takeFirst();"],
      rule: "`first` is the place",
      says: "removes",
    },
    {
      mistake: "a Line searches all its places",
      edit: [
        [
          "const level = this.#levels.get(place.priority);",
          "return void this.all.push(place); let level;",
        ],
        ["return this.#ranking.peek()?.first;", "return this.all.toSorted(comparePlaces)[0];"],
        [
          "  takeFirst(): Place | undefined {",
          "all = []; takeFirst() { return this.all.sort(comparePlaces).shift();",
        ],
      ],
      rule: "With a few priorities",
      says: "a queue for each priority",
    },
    {
      mistake: "no hardening at all, which must still crawl the practice site",
      edit: SEARCH_LEVELS,
      rule: "a priority of its own",
      says: "Solved",
    },
  ],
} satisfies Exercise;
