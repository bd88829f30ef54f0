// The README's picture of the replay. Pixels differ from machine to machine, so the block holds a
// stamp of the page that was photographed. Node alone can check that, and only a refresh that
// changes it needs Chromium.
import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import Bookshop from "../../lessons/support/examples/bookshop.ts";
import { SITE, virtualSite } from "../../lessons/support/practice.ts";
import { pageOf, record } from "../replay/crawls.ts";
import { read } from "../replay/reading.ts";

const PICTURE = "lessons/appendix/replay.png";
const STAMP = /<!-- stamp \w+ -->/;
const DESCRIPTION = "A replay: the queue, the slots and a timeline, and why a page was not fetched";
const SCENE = { step: "/book/candle fails", search: "/news", width: 1280, height: 1000 };

async function stage() {
  const settings = { ...virtualSite(), logLevel: "silent" };
  const { recording } = await record(new Bookshop(SITE), settings);
  const step =
    read(recording)
      .steps()
      .findIndex((told) => told.startsWith(SCENE.step)) + 1;
  if (step === 0) throw new Error(`The crawl has no step "${SCENE.step}"`);
  return { html: pageOf(recording).replaceAll("\r\n", "\n"), step };
}

/** For a doc at the root of the repository. */
export async function pictureBlock() {
  const { html } = await stage();
  const stamp = hash("sha256", html + JSON.stringify(SCENE)).slice(0, 12);
  return `![${DESCRIPTION}](${PICTURE}) <!-- stamp ${stamp} -->`;
}

/** Takes the picture again if a refresh of the doc has changed its stamp, or if it is missing. */
export async function renewPicture(before, after) {
  const stamp = after.match(STAMP)?.[0];
  if (stamp === undefined || (before.includes(stamp) && existsSync(PICTURE))) return;
  const { html, step } = await stage();
  const { withChromium } = await import("../browser/chromium.ts");
  await withChromium(async (browser) => {
    const viewport = { width: SCENE.width, height: SCENE.height };
    const page = await browser.newPage({ viewport, deviceScaleFactor: 1.25, offline: true });
    await page.setContent(html);
    await page.locator("#position").fill(String(step));
    await page.locator("#search").fill(SCENE.search);
    await page.locator("#search").blur();
    await page.screenshot({ path: PICTURE });
  });
  console.log(`Refreshed ${PICTURE}`);
}
