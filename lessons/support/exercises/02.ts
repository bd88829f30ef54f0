import type { Exercise } from "./exercise.ts";

export default {
  title: "Reactor",
  file: "src/loop/reactor.ts",
  cut: ["callLater", "run", "stop", "#runDueCalls"],
  hints: [
    "Start with `callLater`: it only records a Call in `#calls`. Then read what `#sleep`, `#nextTime` and " +
      "`#wake` do for you.",
    "The loop is sleep, run what is due, and again. Whatever changes what it should do next, a new call or a " +
      "stop, must call `#wake()`. Take all the due calls off the heap before you run any, so that what they " +
      "schedule waits a turn.",
    `callLater: push { time: now + delay, order: the next number, action }, and wake
           cancel() takes the action off that Call
run: until isStopped, await yieldToNode(), then #sleep(), then #runDueCalls()
stop: set isStopped, call each function in onStop, and wake
#runDueCalls: while #nextTime() is now or earlier, pop a call into a list
              for each that still has an action, unless stopped: runGuarded(action)`,
  ],
  wrongAnswers: [
    {
      mistake: "calls of the same time in any order",
      edit: ["order: this.#callsMade++", "order: 0"],
      rule: "in the order of their `callLater`",
    },
    {
      mistake: "due calls run after a stop",
      edit: ["call.action && !this.isStopped", "call.action"],
      rule: "after it no action starts",
    },
    {
      mistake: "a throw ends the loop",
      edit: ["runGuarded(call.action)", "call.action()"],
      rule: "the other actions still run",
    },
    {
      mistake: "callLater does not wake the loop",
      edit: ["this.#calls.push(call);\n    this.#wake();", "this.#calls.push(call);"],
      rule: "a `callLater` from outside wakes it",
      says: "Nothing woke the loop",
    },
    {
      mistake: "stop does not wake the loop",
      edit: ["cleanUp();\n    this.#wake();", "cleanUp();"],
      rule: "A `stop` from outside",
      says: "nothing woke it",
    },
    {
      mistake: "Node never gets a turn",
      edit: ["await yieldToNode();", ";"],
      rule: "Node's own timers fire",
    },
  ],
} satisfies Exercise;
