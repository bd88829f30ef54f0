// The results as an SVG picture: for each site, a bar of time and a bar of memory per contestant.
import { formatMegabytes, formatRatio, formatSeconds } from "./format.ts";
import {
  describeSize,
  LABELS,
  meanOf,
  namesIn,
  speedUp,
  type ContestantName,
  type Results,
  type SiteResult,
} from "./results.ts";

export const CHART_FILE = new URL("../../lessons/appendix/benchmark.svg", import.meta.url);

const WIDTH = 860;
const MARGIN = 28;
const HEADER_HEIGHT = 112;
const SITE_HEADING_HEIGHT = 50;
const ROW_HEIGHT = 23;
const COLUMNS = [
  { title: "TIME", key: "seconds", left: 136, width: 390, format: formatSeconds },
  { title: "PEAK MEMORY", key: "megabytes", left: 620, width: 150, format: formatMegabytes },
] as const;

// The picture brings its own background, so it is legible whatever the page around it looks like.
const STYLE = `
  svg { --card: #fff; --line: #d1d9e0; --ink: #1f2328; --faint: #59636e;
        --accent: #0969da; --peer: #8c959f; --bare: #b6d7fb }
  @media (prefers-color-scheme: dark) {
    svg { --card: #0d1117; --line: #3d444d; --ink: #f0f6fc; --faint: #9198a1;
          --accent: #4493f8; --peer: #656c76; --bare: #1f4273 }
  }
  text { font: 13px system-ui, "Segoe UI", Helvetica, Arial, sans-serif; fill: var(--ink) }
  line, .card { stroke: var(--line); fill: var(--card) }
  rect { fill: var(--peer) }
  rect.bare { fill: var(--bare) }
  .ours { fill: var(--accent); font-weight: 600 }
  .headline { font-size: 20px; font-weight: 600 }
  .site { font-size: 14px; font-weight: 600 }
  .faint { fill: var(--faint); font-weight: 400 }
  .column { fill: var(--faint); font-size: 11px; letter-spacing: 0.06em }
`;

const escapeXml = (content: string) => content.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function drawText(x: number, y: number, style: string, content: string, aside?: string) {
  const span = aside ? `<tspan class="faint" dx="10">${escapeXml(aside)}</tspan>` : "";
  return `<text x="${x}" y="${y}" class="${style}">${escapeXml(content)}${span}</text>`;
}

/** Bars are scaled within their site, because only ratios within one run count. */
function drawRow(site: SiteResult, name: ContestantName, top: number) {
  const bars = COLUMNS.flatMap(({ key, left, width, format }) => {
    const value = site.figures[name]![key];
    const largest = Math.max(...Object.values(site.figures).map((figures) => figures[key]));
    const length = Math.round((value / largest) * width);
    const showsSpeedUp = name === "ours" && key === "seconds" && speedUp(site) > 1;
    const aside = showsSpeedUp ? `${formatRatio(speedUp(site))} as fast` : undefined;
    return [
      `<rect x="${left}" y="${top}" width="${length}" height="16" rx="3" class="${name}"/>`,
      drawText(left + length + 8, top + 13, name, format(value), aside),
    ];
  });
  return [drawText(MARGIN, top + 13, name, LABELS[name]), ...bars];
}

function drawSite(site: SiteResult, names: ContestantName[], top: number) {
  return [
    `<line x1="${MARGIN}" x2="${WIDTH - MARGIN}" y1="${top}" y2="${top}"/>`,
    drawText(MARGIN, top + 26, "site", site.title, describeSize(site)),
    ...names.flatMap((name, row) => drawRow(site, name, top + 40 + row * ROW_HEIGHT)),
  ];
}

export function renderChart(results: Results): string {
  const { sites, versions, runs, node, hardware } = results;
  const names = namesIn(results);
  const siteHeight = SITE_HEADING_HEIGHT + names.length * ROW_HEIGHT;
  const height = HEADER_HEIGHT + sites.length * siteHeight + 40;
  const mean = meanOf(speedUp, results);
  const headline = Number.isNaN(mean)
    ? "Time and memory to crawl a site"
    : `${LABELS.ours} crawls ${formatRatio(mean)} as fast as the faster peer`;
  const method = `Geometric mean over the sites. Each bar is a whole process, by the median of ${runs} runs. Shorter is better.`;
  const peers = names.filter((name) => name === "scrapy" || name === "crawlee");
  const setup = [...peers.map((name) => `${LABELS[name]} ${versions[name]}`), `Node ${node}`];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    `<title>${headline}</title>`,
    `<style>${STYLE}</style>`,
    `<rect x="0.5" y="0.5" width="${WIDTH - 1}" height="${height - 1}" rx="10" class="card"/>`,
    drawText(MARGIN, 44, "headline", headline),
    drawText(MARGIN, 68, "faint", method),
    ...COLUMNS.map(({ left, title }) => drawText(left, HEADER_HEIGHT - 10, "column", title)),
    ...sites.flatMap((site, index) => drawSite(site, names, HEADER_HEIGHT + index * siteHeight)),
    drawText(MARGIN, height - 20, "faint", [...setup, hardware].join(" · ")),
    "</svg>\n",
  ].join("\n");
}
