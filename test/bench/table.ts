// What a benchmark found, as results.json keeps it, and its Markdown tables.
import { readFileSync } from "node:fs";

export interface Race {
  title: string;
  pages: number;
  /** The least time that the job's delays allow, if it has any. */
  least?: number;
  /** Each contestant's medians. */
  figures: Record<string, { seconds: number; megabytes: number } | undefined>;
}

export const RESULTS_FILE = new URL("results.json", import.meta.url);
export const readResults = (): { races: Race[] } => JSON.parse(readFileSync(RESULTS_FILE, "utf8"));

const timeOf = (race: Race, name: string) => race.figures[name]?.seconds ?? NaN;
const memoryOf = (race: Race, name: string) => race.figures[name]?.megabytes ?? NaN;
const RATIOS = [
  (race: Race) => Math.min(timeOf(race, "scrapy"), timeOf(race, "crawlee")) / timeOf(race, "ours"),
  (race: Race) => timeOf(race, "ours") / timeOf(race, "bare"),
  (race: Race) => memoryOf(race, "ours") / memoryOf(race, "scrapy"),
];

const showRatio = (ratio: number) => (ratio ? `${ratio.toFixed(ratio < 2 ? 2 : 1)}×` : "");
const showJob = (race: Race) => `${race.title} (${race.pages.toLocaleString("en")} pages)`;

function showFigures(race: Race, name: string) {
  if (!race.figures[name]) return "";
  return `${timeOf(race, name).toPrecision(3)} s, ${Math.round(memoryOf(race, name))} MB`;
}

export function markdown(header: string[], rows: string[][]) {
  const rule = header.map((_title, column) => (column === 0 ? "---" : "---:"));
  return [header, rule, ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/** The jobs that go as fast as a crawler can. */
export function speedTable({ races }: { races: Race[] }) {
  const flatOut = races.filter((race) => !race.least);
  const names = ["ours", "scrapy", "crawlee", "bare"];
  const rows = flatOut.map((race) => [
    showJob(race),
    ...names.map((name) => showFigures(race, name)),
    ...RATIOS.map((ratio) => showRatio(ratio(race))),
  ]);
  const means = RATIOS.map((ratio) =>
    flatOut.reduce((product, race) => product * ratio(race) ** (1 / flatOut.length), 1),
  );
  rows.push(["Geometric mean", ...names.map(() => ""), ...means.map(showRatio)]);
  const ratios = ["Speed / faster peer", "Time / bare loop", "Memory / Scrapy"];
  return markdown(["Job", "CrazyScrapy", "Scrapy", "Crawlee", "Bare loop", ...ratios], rows);
}

/** The jobs whose time is set by their delays. */
export function delayTable({ races }: { races: Race[] }) {
  const rows = races
    .filter((race) => race.least)
    .map((race) => [
      showJob(race),
      showFigures(race, "ours"),
      showFigures(race, "scrapy"),
      `${race.least} s`,
    ]);
  return markdown(["Job", "CrazyScrapy", "Scrapy", "The least that the delays allow"], rows);
}
