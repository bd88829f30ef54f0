// Opens replays in Chromium, offline. SCREENSHOTS names a folder for pictures.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { LIMITS } from "#cli/replay/record/notebook";
import { Spider } from "crazy-scrapy";
import { makeFolder } from "../command/support.ts";
import { largeSite, linksTo, manyHosts, pageOf, record, spiderAt, web } from "../replay/crawls.ts";
import { runProgram } from "../support/program.ts";
import { suite } from "../support/suite.ts";
import { DESKTOP, findFaintText, PHONE, photograph, withChromium } from "./chromium.ts";

const newPath = () => join(makeFolder(), "crawl.html");

async function replayOf({ spider, settings }, options) {
  const path = newPath();
  const { recording } = await record(spider, settings, options);
  writeFileSync(path, pageOf(recording));
  return path;
}

async function replayOfLesson(number) {
  const path = newPath();
  const { code, stderr } = await runProgram(`lessons/${number}.ts`, ["--replay", path], {
    timeout: 60_000,
  });
  assert.equal(code, 0, stderr);
  return path;
}

/** The page may not throw, complain, or ask for anything but itself. */
function withPage(path, use) {
  return withChromium(async (browser) => {
    const page = await browser.newPage({ offline: true, viewport: DESKTOP });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
    await page.goto(pathToFileURL(path).href);
    await use(page);
    assert.deepEqual(faults, []);
  });
}

const textOf = (page, id) => page.locator(`#${id}`).innerText();
const goTo = (page, step) => page.locator("#position").fill(String(step));
const lengthOf = async (page) => Number(await page.locator("#position").getAttribute("max"));
const focusIsOn = (page, query) =>
  page.evaluate((one) => document.activeElement.matches(one), query);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** All that the sentence and the cards say, at each step. */
const readSteps = (page) =>
  page.evaluate(() =>
    Array.from({ length: document.querySelector("#position").max }, () => {
      document.querySelector("#next").click();
      return ["#narration", "#places"].map((id) => document.querySelector(id).innerText).join("\n");
    }),
  );

/** The labels whose last letter is out of sight, and the parts that are wider than the window. */
const findCutText = (page) =>
  page.evaluate(() => {
    const cut = [...document.querySelectorAll(".path bdi")].filter((path) => {
      const room = path.closest(".label").getBoundingClientRect();
      return path.getBoundingClientRect().right > room.right + 1 || room.width < 60;
    });
    const tooWide = [...document.querySelectorAll(".card")].filter(
      (card) =>
        card.getBoundingClientRect().right > innerWidth || card.scrollWidth > card.clientWidth,
    );
    return [...cut, ...tooWide].map((element) => element.textContent);
  });

async function assertLooksRight(page, name) {
  for (const [size, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    await page.setViewportSize(viewport);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      assert.deepEqual(await findFaintText(page), []);
      await photograph(page, `${name}-${size}-${colorScheme}`);
    }
    assert.deepEqual(await findCutText(page), []);
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    const { y } = await page.locator("#play").boundingBox();
    assert.ok(y >= 0 && y < viewport.height, `The controls have scrolled away, to ${y}`);
    await page.evaluate(() => scrollTo(0, 0));
  }
}

suite("The replay page", (declare) => {
  const test = (rule, body) => declare(rule, body, { deadline: 180_000 });

  test("tells lesson 10's crawl, with its dead link and its throw", async () =>
    withPage(await replayOfLesson(10), async (page) => {
      const steps = (await readSteps(page)).join("\n");
      assert.match(steps, /eothen gives no page, but still frees slot 1/);
      assert.match(steps, /throws on \/book\/africa/);
      await assertLooksRight(page, "lesson-10");
    }));

  test("tells lesson 18's crawl, and says why a page was missed", async () =>
    withPage(await replayOfLesson(18), async (page) => {
      const steps = await readSteps(page);
      assert.doesNotMatch(steps.join("\n"), /undefined|NaN|Infinity/);
      assert.match(steps.at(-1), /close deferred fires[^]*Queue\s0[^]*0 of 5[^]*running\s0/);
      await page.getByRole("button", { name: /^Not followed/ }).click();
      await page.getByRole("button", { name: /^\/news/ }).click();
      assert.match(await textOf(page, "results"), /No rule took it[^]*allow: \/\\\/book/);
      await page.locator("#search").fill("http://books.test/book/lost");
      assert.match(await textOf(page, "results"), /^Never seen/);
      await page.locator("#search").fill("candle");
      await page.locator(".line", { hasText: "503" }).getByRole("button").click();
      assert.match(await textOf(page, "narration"), /candle fails/);
      await assertLooksRight(page, "lesson-18");
    }));

  test("shows each host's line, and what it waits for", async () =>
    withPage(await replayOf(manyHosts()), async (page) => {
      const steps = await readSteps(page);
      for (const cause of [
        "a slot",
        "the delay",
        "the Crawl-delay",
        "Retry-After",
        "its retry",
        "robots.txt",
      ]) {
        assert.ok(
          steps.some((step) => step.includes(`waits for ${cause}`)),
          cause,
        );
      }
      await goTo(page, steps.findIndex((step) => step.includes("Retry-After")) + 1);
      await page.getByRole("button", { name: /^busy.test \d in line/ }).click();
      assert.match(await textOf(page, "queue"), /Retry-After \(5 s\)\s+\/catalogue/);
      await page.getByRole("button", { name: /^Failed/ }).click();
      await assertLooksRight(page, "many-hosts");
    }));

  test("works by keyboard alone", async () =>
    withPage(await replayOf(manyHosts()), async (page) => {
      await press(page, "End", "Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
      assert.match(await textOf(page, "status"), /^Step 2 of/);

      const bars = new Set();
      while (!(await focusIsOn(page, "#search"))) {
        await press(page, "Tab");
        const { outline, bar, isCovered } = await page.evaluate(() => {
          const focused = document.activeElement;
          const { x, y, width, height } = focused.getClientRects()[0];
          return {
            outline: getComputedStyle(focused).outlineStyle,
            bar: focused.matches(".download") && focused.dataset.key,
            isCovered: !focused.contains(document.elementFromPoint(x + width / 2, y + height / 2)),
          };
        });
        assert.deepEqual({ outline, isCovered }, { outline: "solid", isCovered: false });
        if (bar) bars.add(bar);
      }
      assert.equal(bars.size, await page.locator(".download").count());

      for (const query of ["#next", "#position", ".download", ".chip", "#shortcuts a"]) {
        await page.locator(query).first().focus();
        await press(page, "Space");
        assert.equal(await textOf(page, "play"), "Pause");
        await press(page, "Space");
        assert.equal(await textOf(page, "play"), "Play");
      }
      assert.equal(await page.locator("[aria-pressed=true]").count(), 0);

      await page.locator(".download").first().focus();
      await press(page, "ArrowDown", "Enter");
      assert.match(await textOf(page, "narration"), /polite.test\/ leaves the queue/);
      assert.ok(await focusIsOn(page, ".download.current"));
      await press(page, "/");
      await page.keyboard.type("shaky shelf");
      await press(page, "Enter", "Tab", "Enter");
      assert.match(await textOf(page, "results"), /^Matches\s6 URLs/);
      assert.ok(await focusIsOn(page, "#results"));
    }));

  test("plays by itself", async () =>
    withPage(await replayOf(manyHosts()), async (page) => {
      await goTo(page, (await lengthOf(page)) - 2);
      await press(page, "Space");
      await page.getByText("close deferred fires").waitFor();
      assert.equal(await textOf(page, "play"), "Play");
    }));

  test("shows crawled text as text", async () => {
    const markup = "</script><!--<script><img src=x onerror=alert(1)>$&";
    function* parse(response) {
      yield { [markup]: 1 };
      yield response.follow(`javascript:${markup}`);
      assert.fail(markup);
    }
    const spider = spiderAt("/", { name: markup, parse });
    await withPage(
      await replayOf({ spider, settings: web({ "/": linksTo("/a") }) }),
      async (page) => {
        const steps = await readSteps(page);
        assert.ok(steps.some((step) => step.includes(`throws on shop.test/: ${markup}`)));
        assert.equal(await textOf(page, "title"), `Replay of ${markup}`);
        assert.equal(await page.locator("img, a:not([href^='#'])").count(), 0);
      },
    );
  });

  test("opens for a crawl with no request", async () =>
    withPage(await replayOf({ spider: new Spider(), settings: web({}) }), async (page) => {
      assert.match((await readSteps(page)).join(), /close deferred fires/);
    }));

  test("stays quick with a full recording, admits its limit, and cuts no list short", async () => {
    const limits = { ...LIMITS, steps: 60_000 };
    await withPage(await replayOf(largeSite(15_000), { limits }), async (page) => {
      assert.match(await textOf(page, "notices"), /limit of 60,000 steps/);
      assert.match(await textOf(page, "about"), /^15,000 pages/);
      await goTo(page, 30_000);
      // The quickest of several, since a busy machine can only add to it.
      const quickest = await page.evaluate(() => {
        const times = Array.from({ length: 20 }, () => {
          const began = performance.now();
          document.querySelector("#next").click();
          return performance.now() - began;
        });
        return Math.min(...times);
      });
      assert.ok(quickest < 100, `A step took ${quickest} ms`);
      await page.locator("#queue .more").click();
      assert.equal(await page.locator("#queue .label").count(), 130);
      assert.ok(await focusIsOn(page, "#queue .row:not(.more)"));
      await page.locator("#search").fill("/page/7777");
      assert.match(await textOf(page, "results"), /^Scraped[^]*for a slot/);
      await assertLooksRight(page, "large");
    });
  });
});
