// The browser of every check here: the Chromium that CHROMIUM names, or else one on PATH.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
/** With these it calls nobody of its own accord. */
const QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"];

export const PHONE = { width: 390, height: 844 };
export const DESKTOP = { width: 1280, height: 900 };

/** Its path, or undefined if there is none. */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = folders.flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return process.env.CHROMIUM ?? paths.find(existsSync);
}

/** Gives what `use(browser)` gives, and closes the browser however that ends. */
export async function withChromium(use) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  const args = [...QUIET.map((name) => `--disable-${name}`), "--no-first-run"];
  const browser = await chromium.launch({ executablePath, args });
  try {
    return await use(browser);
  } finally {
    await browser.close();
  }
}

/** Saves a picture of the page, if SCREENSHOTS names a folder for them. */
export async function photograph(page, name, { fullPage = true } = {}) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage });
}

/** The visible text whose contrast is below WCAG AA. It reads background colours, not images. */
export function findFaintText(page) {
  const call = `(${listFaintText.toString()})(${contrastOf.toString()})`;
  // tsx wraps each inner function in its own `__name`, which the page does not have.
  return page.evaluate(call.replaceAll("__name", "(one => one)"));
}

/** WCAG's ratio for two colours, each `[red, green, blue]` from 0 to 255. */
function contrastOf(...colours) {
  const [one, other] = colours.map((colour) => {
    const [red, green, blue] = colour
      .map((part) => part / 255)
      .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(one, other) / Math.min(one, other);
}

/** Runs in the page. A canvas mixes the colours, so any that CSS can spell will do. */
function listFaintText(contrast) {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  function paint(colour, opacity = 1) {
    Object.assign(canvas, { fillStyle: colour, globalAlpha: opacity });
    canvas.fillRect(0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data];
  }

  const faint = [];
  for (const element of document.body.querySelectorAll("*")) {
    const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    const text = texts.map((node) => node.data.trim()).join("");
    if (text === "" || !element.checkVisibility() || element.closest(":disabled")) continue;
    const layers = [];
    for (let one = element; one; one = one.parentElement) layers.unshift(getComputedStyle(one));
    let behind = paint("white");
    let opacity = 1;
    for (const layer of layers) {
      opacity *= Number(layer.opacity);
      behind = paint(layer.backgroundColor, opacity);
    }
    const { color, fontSize, fontWeight } = layers.at(-1);
    const isLarge = parseFloat(fontSize) >= (Number(fontWeight) >= 700 ? 18.66 : 24);
    const ratio = contrast(paint(color, opacity), behind);
    if (ratio < (isLarge ? 3 : 4.5)) faint.push(`${ratio.toFixed(2)}: ${text.slice(0, 60)}`);
  }
  return faint;
}
