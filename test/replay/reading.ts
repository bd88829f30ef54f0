// Reads a recording as the page does, but gives plain text.
import { FATES } from "#cli/replay/model/fates";
import { momentAt } from "#cli/replay/model/moment";
import { narrate } from "#cli/replay/model/narration";
import { readReplay } from "#cli/replay/model/replay";
import { storyOf } from "#cli/replay/model/story";
import { verdictOn, verdictOnStranger } from "#cli/replay/model/verdict";
import { record } from "./crawls.ts";

export function read(recording) {
  const replay = readReplay(recording);
  const { crawl, waits, files } = replay;
  const name = (address) => Object.values(replay.nameOf(address)).join("");
  const nameOfTry = ({ request }) => name(crawl.request(request).address);
  const textOf = (part) => (typeof part === "string" ? part : (part.code ?? name(part.address)));
  const text = (sentence) => sentence.map(textOf).join("").replaceAll("\n", " ");
  const fileOn = (query) => files[replay.search(query).exact];
  const steps = () => recording.steps.map((_step, index) => text(narrate(crawl, index + 1)));

  /** What the page says of the URL that is searched for: "Fate: verdict". */
  function verdict(query) {
    if (replay.search(query).isStranger) return `Stranger: ${text(verdictOnStranger(crawl))}`;
    const { dossier, finding } = fileOn(query);
    return `${FATES[finding.fate].label}: ${text(verdictOn(crawl, dossier, finding))}`;
  }

  /** The cards at a position, or at the first step whose sentence matches. */
  function cards(where) {
    const position =
      typeof where === "number" ? where : steps().findIndex((step) => where.test(step)) + 1;
    if (position === 0) throw new Error(`No step matches ${where}:\n${steps().join("\n")}`);
    const moment = momentAt(crawl, position);
    const reasonOf = waits.at(position, moment);
    return {
      queue: moment.queue.map((one) => `${nameOfTry(one)}: ${waits.inWords(reasonOf(one))}`),
      slots: [...moment.slots.values()].map(nameOfTry),
      callbacks: moment.callbacks.map(nameOfTry),
    };
  }

  const story = (query) =>
    storyOf(crawl, waits, fileOn(query).dossier, fileOn(query).finding).map(({ tell }) =>
      text(tell()),
    );
  return { ...replay, recording, name, steps, verdict, cards, story, fileOn };
}

export async function replayOf(spider, settings, options) {
  const { recording, stats } = await record(spider, settings, options);
  return { ...read(recording), stats };
}
