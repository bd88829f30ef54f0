// Each step in a sentence.
import { isEnding, type Crawl, type EndingStep } from "#cli/replay/model/crawl";
import { describeRule } from "#cli/replay/model/rules";
import { clause, code, count, duration, figure, link, say } from "#cli/replay/model/words";
import type { Sentence, Tone } from "#cli/replay/model/words";
import type { CloseReason, Origin, Refusal, Step, StepOf } from "#cli/replay/recording";

const TONES: Record<Step["kind"], Tone> = {
  queued: "plain",
  taken: "busy",
  robotsAsked: "host",
  robotsRead: "host",
  arrived: "good",
  redirected: "notice",
  retried: "notice",
  steppedBack: "host",
  failed: "bad",
  disallowed: "bad",
  item: "good",
  itemDropped: "notice",
  threw: "bad",
  dropped: "notice",
  done: "good",
  warning: "notice",
  stopping: "notice",
  closed: "busy",
  cut: "notice",
};

export const CLOSE_REASONS: Record<CloseReason, string> = {
  finished: "finished",
  stopped: "was stopped",
  pageLimit: "reached its pageLimit",
};

export function toneOfStep(step: Step): Tone {
  return step.kind === "dropped" && step.cause === "duplicate" ? "plain" : TONES[step.kind];
}

export function narrate(crawl: Crawl, position: number): Sentence {
  const step = crawl.stepAt(position);
  if (step === undefined) {
    return say`Nothing has happened yet. A request waits in the queue, is downloaded in a slot, and its page goes to a callback.`;
  }
  if (isEnding(step)) return tellEnding(crawl, step, position);
  const told = tell(crawl, step);
  const more = "count" in step ? step.count - 1 : 0;
  return more > 0 ? say`${told} This step stands for ${figure(more + 1)} like it.` : told;
}

function tell(crawl: Crawl, step: Exclude<Step, EndingStep>): Sentence {
  switch (step.kind) {
    case "queued":
      return tellQueued(crawl, step.request);
    case "taken":
      return say`${nameOf(crawl, step.request)} leaves the queue and takes slot ${step.slot}.`;
    case "robotsAsked":
      return tellRobotsAsked(crawl, step);
    case "robotsRead":
      return tellRobots(crawl, step);
    case "item":
      return tellItem(crawl, step);
    case "itemDropped":
      return say`An item from ${nameOf(crawl, step.request)} is dropped by ${step.cause === "pipeline" ? "a pipeline" : "the stop"}.`;
    case "threw":
      return tellThrow(crawl, step);
    case "dropped":
      return tellDrop(crawl, step.address, step.origin, step.cause);
    case "done":
      return tellDone(crawl, step);
    case "warning":
      return say`A warning: ${clause(step.reason)}.`;
    case "stopping":
      return say`The crawl ${CLOSE_REASONS[step.reason]}. No more downloads start, and it closes when its callbacks are done.`;
    case "closed":
      return tellClose(step);
    case "cut":
      return say`The recording ends here, at its limit of ${step.limit}. The crawl went on.`;
  }
}

/** The request's URL, with its method unless that is GET. */
function nameOf(crawl: Crawl, request: number): Sentence {
  const { method, address } = crawl.request(request);
  return method === undefined ? [link(address)] : say`${link(address)} (${method})`;
}

function callbackOf(crawl: Crawl, request: number): Sentence {
  if (crawl.endingOf(request)?.kind !== "arrived") return say`The errback`;
  const { callback } = crawl.request(request);
  return callback === undefined ? say`The spider` : [code(callback)];
}

function tellQueued(crawl: Crawl, request: number): Sentence {
  const { origin } = crawl.request(request);
  const verb = origin.via === "store" ? "turns up in" : "joins";
  return say`${nameOf(crawl, request)} ${verb} the queue. ${tellOrigin(crawl, origin)}`;
}

function tellOrigin(crawl: Crawl, origin: Origin): Sentence {
  switch (origin.via) {
    case "start":
      return say`It is a start request.`;
    case "store":
      return say`It was put there by an earlier run, or by another worker.`;
    case "redirect":
      return say`${nameOf(crawl, origin.page)} redirected to it.`;
    case "callback":
      return say`${callbackOf(crawl, origin.page)} asked for it on ${nameOf(crawl, origin.page)}.`;
    case "rule":
      return say`The link on ${nameOf(crawl, origin.page)} was taken by ${describeRule(crawl, origin.rule)}.`;
  }
}

export function tellDrop(crawl: Crawl, address: number, origin: Origin, cause: Refusal): Sentence {
  const why = explainRefusal(crawl, cause);
  if (origin.via === "redirect") {
    return say`The redirect from ${nameOf(crawl, origin.page)} to ${link(address)} is dropped: ${why}.`;
  }
  const subject = cause === "duplicate" ? say`Another request for ${link(address)}` : link(address);
  return say`${subject} is dropped: ${why}. ${tellOrigin(crawl, origin)}`;
}

export function explainRefusal(crawl: Crawl, cause: Refusal): Sentence {
  const { allowedDomains = [], depthLimit } = crawl.recording.spider ?? {};
  switch (cause) {
    case "duplicate":
      return say`it is a duplicate`;
    case "offsite":
      if (allowedDomains.length === 0) return say`it is on another site`;
      return say`its host is outside ${code(`allowedDomains: ${allowedDomains.join(", ")}`)}`;
    case "depth":
      return say`it is more links away from a start page than ${code(`depthLimit: ${depthLimit}`)} allows`;
    case "notHttp":
      return say`it is no http(s) URL`;
    case "urlLength":
      return say`its URL is too long`;
  }
}

function tellRobotsAsked(crawl: Crawl, step: StepOf<"robotsAsked">): Sentence {
  const name = nameOf(crawl, step.request);
  if (step.movedFrom !== undefined) {
    return say`${link(step.movedFrom)} redirects, so ${name} goes on to fetch ${link(step.address)} in its slot.`;
  }
  return say`${name} first fetches ${link(step.address)} in its slot. Its host's other requests wait for that.`;
}

function tellRobots(crawl: Crawl, { request, status, crawlDelay }: StepOf<"robotsRead">): Sentence {
  const file = `The robots.txt of ${crawl.recording.hosts[crawl.request(request).host]}`;
  if (status !== undefined && status >= 400) {
    return say`${file} answers ${status}, which allows every page.`;
  }
  if (crawlDelay === 0) return say`${file} is known now. The pages that it allows may go ahead.`;
  return say`${file} asks for a Crawl-delay of ${duration(crawlDelay)}.`;
}

function tellItem(crawl: Crawl, { request, fields }: StepOf<"item">): Sentence {
  const contents = fields === "" ? "no fields" : `fields: ${fields}`;
  return say`${callbackOf(crawl, request)} gives an item from ${nameOf(crawl, request)} (${contents}).`;
}

function tellThrow(crawl: Crawl, { request, reason }: StepOf<"threw">): Sentence {
  const where = request === undefined ? [] : say` on ${nameOf(crawl, request)}`;
  return say`The spider's code throws${where}: ${clause(reason)}.`;
}

function tellDone(
  crawl: Crawl,
  { request, items, requests, passedOver }: StepOf<"done">,
): Sentence {
  const results = [count(requests, "request")];
  if (crawl.hasItems) results.unshift(count(items, "item"));
  if (passedOver > 0) results.push(`${count(passedOver, "link")} not followed`);
  return say`${callbackOf(crawl, request)} is done with ${nameOf(crawl, request)}: ${results.join(", ")}.`;
}

function tellClose({ reason, leftOver }: StepOf<"closed">): Sentence {
  if (reason === "finished") {
    return say`The queue and the slots are empty, and no callback runs. So the close deferred fires, once.`;
  }
  return say`The close deferred fires, once. The crawl ${CLOSE_REASONS[reason]}, with ${count(leftOver, "request")} left over.`;
}

function tellEnding(crawl: Crawl, step: EndingStep, position: number): Sentence {
  const name = nameOf(crawl, step.request);
  const slot = crawl.triesOf(step.request).find(({ freed }) => freed === position)?.slot;
  const frees = `frees slot ${slot}`;
  switch (step.kind) {
    case "arrived":
      return tellArrival(crawl, step, frees);
    case "redirected": {
      const isByStatus = step.status !== undefined && step.status >= 300;
      return say`${name} redirects${isByStatus ? ` (${step.status})` : ""} to ${link(step.target)}, and ${frees}.`;
    }
    case "retried": {
      const wait = duration(step.notBefore - step.time);
      return say`${name} fails (${clause(step.reason)}). It ${frees} and goes back to the queue, to wait for at least ${wait}.`;
    }
    case "steppedBack":
      return say`${name} ${frees}, and goes back to the queue. ${clause(step.reason)}.`;
    case "failed":
      return say`${name} gives no page, but still ${frees}: ${clause(step.reason)}.`;
    case "disallowed":
      return say`${name} is not sent, because robots.txt disallows it. It ${frees}.`;
  }
}

function tellArrival(crawl: Crawl, step: StepOf<"arrived">, frees: string): Sentence {
  const { callback } = crawl.request(step.request);
  const how = step.wasNotSent ? "comes from the cache or another middleware" : "arrives";
  const where = callback === undefined ? "the rules" : code(callback);
  return say`${nameOf(crawl, step.request)} ${how} (${step.status}), ${frees} and goes to ${where}.`;
}
