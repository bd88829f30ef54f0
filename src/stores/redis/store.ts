// The store behind the setting `redis`: one worker's way into a shared crawl, and out again.
import { setTimeout as sleep } from "node:timers/promises";
import { toError } from "#loop";
import { parseRedisUrl } from "#stores/redis/address";
import { Connection } from "#stores/redis/connection";
import { Leases } from "#stores/redis/leases";
import { Ledger } from "#stores/redis/ledger";
import { isOver } from "#stores/redis/lookout";
import { nameOfCrawl } from "#stores/redis/name";
import { Parcels } from "#stores/redis/parcels";
import { sharedCookies } from "#stores/redis/shared-cookies";
import { SharedQueue } from "#stores/redis/shared-queue";
import { sharedTurns } from "#stores/redis/shared-turns";
import { StoreError, type Store, type StoreParts } from "#stores/store";

/** How long a closing worker waits for a Redis that is connected but silent, in ms. */
const TIME_TO_LEAVE = 5000;

export async function openRedisStore(url: string, parts: StoreParts): Promise<Store> {
  const address = parseRedisUrl(url);
  if (address === undefined) throw new StoreError("The setting redis is no redis:// URL");
  const warn = (message: string): void => parts.events.report("warning", message);
  const connection = new Connection(address, warn);
  const name = nameOfCrawl(parts.spider, address.label);
  const ledger = new Ledger({ connection, name, delay: parts.hosts.leastGap, onError: parts.fail });
  try {
    await connection.open();
    await ledger.join();
    const wasFinished = isOver(await ledger.census());
    if (wasFinished) {
      const result = ledger.progress.othersHavePages ? "" : ", without getting a page";
      warn(`This crawl has finished already${result}. ${ledger.howToBeginAfresh}`);
    }
    const leases = new Leases(connection, ledger);
    await leases.open();
    return buildStore({ ...parts, connection, ledger, leases, wasFinished });
  } catch (thrown) {
    connection.close();
    if (thrown instanceof StoreError) throw thrown;
    throw new StoreError(connection.explainFailure(toError(thrown)));
  }
}

interface WorkerParts extends StoreParts {
  connection: Connection;
  ledger: Ledger;
  leases: Leases;
  wasFinished: boolean;
}

function buildStore(parts: WorkerParts): Store {
  const { spider, reactor, hosts, connection, ledger, leases, wasFinished } = parts;
  const { handovers } = parts.jar;
  const parcels = new Parcels(spider, reactor.clock, handovers);
  const queue = new SharedQueue({ ...parts, parcels });

  /** What cannot be handed back now goes to the others when its lock lapses. */
  async function leave(): Promise<void> {
    await queue.close();
    await leases.flush();
    await leases.close();
    await ledger.finish();
  }

  async function close(): Promise<void> {
    await queue.stop();
    ledger.stopReporting();
    const outOfTime = sleep(TIME_TO_LEAVE, undefined, { ref: false });
    if (connection.isUp) await Promise.race([leave().catch(() => {}), outOfTime]);
    await leases.close();
    connection.close();
  }

  return {
    queue,
    // Redis does the remembering, in `schedule`.
    seen: { has: () => false, add: () => {} },
    unfinished: new Set<string>(),
    schedule: (request, parent) => queue.schedule(request, parent),
    startRequests: (read) => (wasFinished ? [] : queue.startRequests(read())),
    cookies: sharedCookies(ledger, handovers),
    throttle: sharedTurns(ledger, hosts),
    // A successor needs no note: it reaches the outbox before the acknowledgement.
    pages: {
      addRequest: (page, request) => queue.schedule(request, page),
      noteCutShort: (page) => queue.noteCutShort(page),
      catchUp: () => queue.catchUp(),
    },
    sharing: { name: ledger.name, id: ledger.crawlId, wasFinished },
    get hasEarlierPages() {
      return ledger.progress.othersHavePages;
    },
    close,
  };
}
