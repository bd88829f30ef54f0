// The store behind the setting `job`. It opens the folder, and joins the parts that use it.
import { cookies } from "#download/middleware/cookies";
import type { StartRequests } from "#spiders";
import { identify } from "#stores/identity";
import { Counter } from "#stores/job/counter";
import { explainFailure } from "#stores/job/errors";
import { openFolder } from "#stores/job/folder";
import { ItemLog } from "#stores/job/item-log";
import { JobQueue } from "#stores/job/job-queue";
import { Journal } from "#stores/job/journal";
import { keepCookies, restoreWaits } from "#stores/job/sites";
import { Starts } from "#stores/job/starts";
import { StoredSet } from "#stores/job/stored-set";
import { Tallies } from "#stores/job/tallies";
import { RequestRecords } from "#stores/request-record";
import { RequestTexts } from "#stores/request-text";
import type { Store, StoreParts } from "#stores/store";

const HAS_PAGES = "has pages";

export async function openJob(folder: string, parts: StoreParts): Promise<Store> {
  const database = await openFolder(folder, identify(parts.spider));
  const journal = new Journal(database, folder, (error) => parts.fail(error));
  try {
    return await buildStore(folder, journal, parts);
  } catch (thrown) {
    journal.abandon();
    await journal.release();
    throw explainFailure(folder, thrown);
  }
}

async function buildStore(folder: string, journal: Journal, parts: StoreParts): Promise<Store> {
  const { spider, reactor, engine, events, hosts, jar } = parts;
  const texts = new RequestTexts(new RequestRecords(spider, reactor.clock), jar.handovers);
  const tallies = new Tallies(journal);
  const sources = new Counter(journal, "sources");
  const log = new ItemLog(journal);
  const starts = new Starts(journal, tallies, engine);
  const queue = new JobQueue({ ...parts, journal, texts, tallies, sources, log, starts });
  const hasEarlierPages = journal.get(HAS_PAGES) !== undefined;
  events.once("response", () => journal.put(HAS_PAGES, ""));

  await queue.load();
  await keepCookies(journal, jar);
  await restoreWaits(journal, hosts);

  function startRequests(read: () => StartRequests): StartRequests {
    if (queue.size === 0 && starts.areAllQueued) {
      const result = hasEarlierPages ? "" : " without having got a page";
      const news = `The job in ${folder} is finished${result}, so nothing is fetched.`;
      events.report("warning", `${news} To crawl afresh, delete that folder.`);
    }
    return starts.remaining(read);
  }

  return {
    queue,
    seen: new StoredSet(journal, "seen"),
    unfinished: new StoredSet(journal, "unfinished"),
    cookies: cookies(jar),
    pages: queue,
    hasEarlierPages,
    startRequests,
    close: () => journal.finish(),
    items: log,
  };
}
