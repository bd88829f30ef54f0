import assert from "node:assert/strict";
import { Slots } from "#engine/slots";
import { Request } from "#http";
import { Deferred, Reactor, virtualClock } from "#loop";
import { Scheduler } from "#queue/scheduler";
import { assertScrapesEveryBook } from "./support/bookshop.ts";
import { assertTimeline, because, rules } from "./support/rules.ts";

const urlOf = (name) => `https://shop.test/${name}`;
const take = (slots, ...names) => names.map((name) => slots.take(new Request(urlOf(name))));
const labelsOf = (slots) => Array.from(slots.jobs, (job) => job.label);

/** Such as `{ 0: "a", 2: "c" }`. */
function namesBySlot(slots) {
  const names = {};
  for (const [slot, request] of slots.downloads) names[slot] = request?.url.split("/").at(-1);
  return names;
}

/** The lesson's crawl, on a home page with one link. Gives the timeline up to the close. */
async function crawlTwoPages() {
  const reactor = new Reactor(virtualClock());
  const queue = new Scheduler();
  const slots = new Slots(5);
  const timeline = {};

  function step() {
    if (slots.closed.called) return;
    while (queue.size > 0) download(queue.next());
    if (!slots.isOver(queue)) return;
    timeline.close = reactor.clock.now();
    slots.close();
  }

  function spend(label, time, finish) {
    timeline[label] = [reactor.clock.now(), reactor.clock.now() + time];
    reactor.callLater(time, () => {
      if (slots.closed.called) return;
      finish();
      reactor.callLater(0, step);
    });
  }

  function download(name) {
    const [slot] = take(slots, name);
    spend(`download ${name}`, 50, () => {
      slots.release(slot);
      read(name);
    });
  }

  function read(name) {
    const endJob = slots.keepOpen("reading");
    spend(`read ${name}`, 20, () => {
      if (name === "home") queue.enqueue("review");
      endJob();
    });
  }

  queue.enqueue("home");
  step();
  reactor.callLater(1000, () => reactor.stop());
  await reactor.run();
  return timeline;
}

rules("Slots", (stage, rule) => {
  stage("Slots");

  rule(
    "`take` gives the number of a slot, counting from 0. `downloads` then has the request under that number.",
    {
      cause: "`take` does not store the request under the number that it gives.",
      hint: "A Map from slot number to request can be both your state and `downloads`.",
    },
    () => {
      const slots = new Slots(3);
      assert.deepEqual(take(slots, "a", "b"), [0, 1], "The slots given to a and b:");
      assert.deepEqual(namesBySlot(slots), { 0: "a", 1: "b" }, "What `downloads` holds:");
    },
  );

  rule(
    "`free` is the number of slots that hold no request.",
    {
      cause: "`free` does not follow the number of requests that are held.",
      hint: "Work it out on each read, from `size` and what you have stored. Then it cannot drift.",
    },
    () => {
      const slots = new Slots(3);
      assert.equal(slots.free, 3, "Free slots, out of three, at first:");
      take(slots, "a", "b");
      assert.equal(slots.free, 1, "Free slots after two were taken:");
    },
  );

  rule(
    "`release` frees that one slot. The other requests keep their numbers.",
    {
      cause: "The request is not removed, or removing it moves the others, as `splice` does.",
      hint: "Delete the entry for that number, and touch no other.",
    },
    () => {
      const slots = new Slots(3);
      take(slots, "a", "b");
      slots.release(0);
      assert.deepEqual(namesBySlot(slots), { 1: "b" }, "`downloads`, after a left slot 0:");
      assert.equal(slots.free, 2, "Free slots, out of three, after that:");
    },
  );

  rule(
    "`take` always picks the lowest slot that is free.",
    {
      cause:
        "Slots are freed in any order, so neither a count nor the last one freed is the lowest.",
      hint: "Start at 0, and count up until you come to a slot that holds nothing.",
    },
    () => {
      const slots = new Slots(5);
      take(slots, "a", "b", "c", "d");
      for (const slot of [2, 0, 1]) slots.release(slot);
      const about =
        "Slots 0 to 3 were taken, and 2, 0 and 1 released. The next four that are given:";
      assert.deepEqual(take(slots, "e", "f", "g", "h"), [0, 1, 2, 4], about);
    },
  );

  rule(
    "With no slot free, `take` throws a RangeError whose message holds the request's URL, and changes nothing.",
    {
      cause: "`take` does not check, and so makes up a slot beyond `size`.",
      hint: "Look at `free` before you store anything.",
    },
    () => {
      const slots = new Slots(2);
      take(slots, "a", "b");
      let thrown;
      try {
        take(slots, "c");
      } catch (error) {
        thrown = error;
      }
      assert.equal(thrown?.name, "RangeError", "What a third `take` threw, with two slots:");
      because("The message does not say which request it was.", () =>
        assert.ok(thrown.message.includes(urlOf("c")), `"${thrown.message}" lacks the URL.`),
      );
      because("The request is stored before the check.", () =>
        assert.deepEqual(namesBySlot(slots), { 0: "a", 1: "b" }, "`downloads`, after that:"),
      );
    },
  );

  stage("Jobs");

  rule(
    "`keepOpen` adds a job with that label to `jobs`, and uses no slot. It gives a function that ends the job.",
    {
      cause: "`jobs` does not get an object with that `label`.",
      hint: "Make the job, store it, and return an arrow function that removes it again.",
    },
    () => {
      const slots = new Slots(3);
      const endJob = slots.keepOpen("reading");
      assert.deepEqual(labelsOf(slots), ["reading"], "The labels in `jobs`:");
      because("`free` counts jobs as well as downloads.", () =>
        assert.equal(slots.free, 3, "Free slots, out of three, during a job:"),
      );
      because("`keepOpen` must give a function that removes the very object that it added.", () => {
        assert.equal(typeof endJob, "function", "The type of what `keepOpen` gave:");
        endJob();
        assert.deepEqual(labelsOf(slots), [], "The labels after the job was ended:");
      });
    },
  );

  rule(
    "Two jobs with the same label are two jobs, and end separately.",
    {
      cause: "Jobs are told apart by their labels.",
      hint: "Let each call make a new object, and let its function remove that object and no other.",
    },
    () => {
      const slots = new Slots(3);
      const endFirst = slots.keepOpen("reading");
      slots.keepOpen("reading");
      assert.deepEqual(labelsOf(slots), ["reading", "reading"], "The labels of two jobs:");
      endFirst();
      assert.deepEqual(labelsOf(slots), ["reading"], "The labels after one was ended:");
    },
  );

  rule(
    "`isIdle` is true only when no slot is taken and no job is running.",
    {
      cause: "`isIdle` is false although nothing is under way.",
      hint: "It is two conditions, and both must hold.",
    },
    () => {
      const slots = new Slots(3);
      assert.equal(slots.isIdle, true, "`isIdle`, at first:");
      const [slot] = take(slots, "a");
      because("To be idle, every slot must be free.", () =>
        assert.equal(slots.isIdle, false, "`isIdle`, during one download:"),
      );
      slots.release(slot);
      const endJob = slots.keepOpen("reading");
      because("`isIdle` does not look at the jobs.", () =>
        assert.equal(slots.isIdle, false, "`isIdle`, during one job:"),
      );
      endJob();
      assert.equal(slots.isIdle, true, "`isIdle`, after both have ended:");
    },
  );

  rule(
    "`pending` lists the URL of each download, in any order, and then the label of each job.",
    {
      cause: "One of the two kinds is missing, or they are not turned into strings.",
      hint: "Make one array of URLs and one of labels, and join them. A Map's `values()` gives its requests.",
    },
    () => {
      const slots = new Slots(3);
      assert.deepEqual(slots.pending, [], "`pending`, at first:");
      slots.keepOpen("reading");
      take(slots, "a", "b", "c");
      slots.release(1);
      const expected = [urlOf("a"), urlOf("c"), "reading"];
      const [one, other, ...rest] = slots.pending;
      const pending = one > other ? [other, one, ...rest] : slots.pending;
      assert.deepEqual(pending, expected, "`pending`, with a, c and a job under way:");
    },
  );

  stage("Closing");

  rule(
    "`closed` is one Deferred for the life of the Slots. `close` fires it, even while work is under way.",
    {
      cause: "`close` does not call the `callback` of the Deferred that `closed` gives.",
      hint: "Make the Deferred once, in a field.",
    },
    () => {
      const slots = new Slots(3);
      const closed = slots.closed;
      assert.ok(closed instanceof Deferred, "`closed` should be a Deferred.");
      because("A new Deferred is made on every read, so nobody waits on the one that fires.", () =>
        assert.ok(slots.closed === closed, "Two reads of `closed` gave two Deferreds."),
      );
      because("It was fired when it was made.", () =>
        assert.ok(!closed.called, "The close deferred has fired before any `close()`."),
      );
      slots.close();
      assert.ok(closed.called, "After `close()`, the close deferred has not fired.");

      const busy = new Slots(3);
      take(busy, "a");
      busy.keepOpen("reading");
      busy.close();
      because(
        "`close` waits to be idle. The caller decides when, and may stop a crawl early.",
        () => assert.ok(busy.closed.called, "With work under way, `close()` did not fire it."),
      );
    },
  );

  rule(
    "The close deferred fires only once. Later calls of `close` do nothing, even from one of its own handlers.",
    {
      cause: "`close` fires the Deferred without asking whether it has been `called`.",
      hint: "A Deferred's `called` is true from the moment that it is fired, before any handler runs.",
    },
    () => {
      const slots = new Slots(3);
      slots.close();
      slots.close();

      const other = new Slots(3);
      let failure;
      other.closed.addCallback(() => other.close()).addErrback((error) => void (failure = error));
      other.close();
      because("Handlers run during the firing. If you keep a flag, set it before you fire.", () =>
        assert.equal(failure?.name, undefined, "What `close()` threw, called from a handler:"),
      );
    },
  );

  rule(
    "Only `close` fires it. Neither `release` nor the end of a job does.",
    {
      cause: "The Slots close by themselves when they become idle.",
      hint: "Take the check out. The loop asks `isOver` on a later turn, and then calls `close`.",
    },
    () => {
      const slots = new Slots(3);
      slots.release(take(slots, "a")[0]);
      because("The last slot is free, but the page that was in it has yet to be read.", () =>
        assert.ok(!slots.closed.called, "`release` fired the close deferred."),
      );
      slots.keepOpen("reading")();
      because("The last job has ended, but it may have filled the queue.", () =>
        assert.ok(!slots.closed.called, "The end of a job fired the close deferred."),
      );
    },
  );

  stage("The right moment");

  rule(
    "`isOver(queue)` is true when no page is left that could give a request, and only then. A crawl that asks it in every step closes just as its last page has been read.",
    {
      cause: "`isOver` is never true, although nothing is left.",
      hint: "A page passes through three places. The crawl is over when all three are empty.",
    },
    async () => {
      const timeline = await crawlTwoPages();
      function cause() {
        if (timeline.close < 50) return "It closed while the home page was still downloading.";
        if (timeline.close < 70) return "It closed while the home page was still being read.";
      }
      const expected = {
        "download home": [0, 50],
        "read home": [50, 70],
        "download review": [70, 120],
        "read review": [120, 140],
        close: 140,
      };
      because(cause, () => assertTimeline(timeline, expected, "A home page with one link:"));

      const queue = new Scheduler();
      queue.enqueue(new Request(urlOf("a")));
      because("`isOver` does not look at the queue.", () =>
        assert.equal(new Slots(3).isOver(queue), false, "`isOver`, with one request waiting:"),
      );
    },
  );

  rule(
    "The finished crawler, using your Slots, scrapes every book of the practice site.",
    {
      cause:
        "After many downloads and jobs, `free` or `isIdle` no longer matches what is under way.",
      hint: "If you keep counts beside your collections, drop them, and work both out on each read.",
    },
    () => assertScrapesEveryBook(),
  );

  stage("Careless callers");

  rule(
    "Ending a job a second time does nothing, and nor does releasing a slot that is free.",
    {
      harder: true,
      cause: "The second call removes something else, or lowers a count again.",
      hint: "Deleting from a Map or a Set is safe to repeat. A counter is not, and nor is `splice` at an index of -1.",
    },
    () => {
      const slots = new Slots(3);
      const endFirst = slots.keepOpen("reading");
      slots.keepOpen("reading");
      endFirst();
      endFirst();
      assert.deepEqual(labelsOf(slots), ["reading"], "Two jobs, after the first was ended twice:");
      assert.equal(slots.isIdle, false, "`isIdle`, with the second still running:");
      take(slots, "a", "b");
      slots.release(0);
      slots.release(0);
      assert.equal(slots.free, 2, "Free slots, out of three, with b held and a released twice:");
    },
  );
});
