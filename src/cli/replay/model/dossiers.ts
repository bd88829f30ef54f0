import type { Crawl } from "#cli/replay/model/crawl";
import type { Sighting } from "#cli/replay/recording";

/** All that a recording holds on one URL. */
export interface Dossier {
  address: number;
  /** The positions of the steps of its requests, and of its fetches if it is a robots.txt. */
  positions: number[];
  requests: number[];
  sightings: Sighting[];
}

/** One for each address, in their order. */
export function compileDossiers(crawl: Crawl): Dossier[] {
  const { urls, requests, steps, sightings } = crawl.recording;
  const dossiers = urls.map((_url, address): Dossier => {
    return { address, positions: [], requests: [], sightings: [] };
  });
  for (const [id, { address }] of requests.entries()) dossiers[address]?.requests.push(id);
  for (const sighting of sightings) dossiers[sighting.address]?.sightings.push(sighting);

  /** The robots.txt that each request is fetching. Its next step says how that went. */
  const fetching = new Map<number, number>();
  for (const [index, step] of steps.entries()) {
    if (!("request" in step) || step.request === undefined) continue;
    const addresses = new Set([crawl.request(step.request).address, fetching.get(step.request)]);
    fetching.delete(step.request);
    if (step.kind === "robotsAsked") {
      fetching.set(step.request, step.address);
      addresses.add(step.address);
    }
    for (const address of addresses) dossiers[address ?? -1]?.positions.push(index + 1);
  }
  return dossiers;
}
