// Opens replays in Chromium. SCREENSHOTS names a folder for pictures.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { recordReplay } from "#cli/replay/record";
import { Crawler, HttpResponse, Reactor, sleep, Spider, virtualClock } from "crazy-scrapy";
import { SITE, virtualSite } from "../../lessons/support/practice.ts";
import Bookshop from "../../lessons/support/examples/bookshop.ts";
import { makeFolder } from "../command/support.ts";
import { suite } from "../support/suite.ts";
import { photograph, withChromium } from "./chromium.ts";

/** Crawls, opens the replay offline, and calls `use`. The page may not throw, or ask for anything but itself. */
async function withReplay(spider, settings, use) {
  const path = join(makeFolder(), "crawl.html");
  const crawler = new Crawler(spider, { logLevel: "silent", ...settings });
  const save = recordReplay(crawler.engine, path);
  const stats = await crawler.crawl();
  save();
  await withChromium(async (browser) => {
    const [page, faults] = [
      await browser.newPage({ offline: true, viewport: { width: 1280, height: 900 } }),
      [],
    ];
    page.on("pageerror", (error) => faults.push(error));
    page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
    await page.goto(pathToFileURL(path).href);
    await use(page, stats);
    assert.deepEqual(faults, []);
  });
}

const withBookshop = (use) => withReplay(new Bookshop(SITE), virtualSite(), use);
const textOf = (page, id) => page.locator(`#${id}`).innerText();
const goTo = (page, step) => page.locator("#position").fill(String(step));

/** What the page says at each step. */
const readStories = (page) =>
  page.evaluate(() =>
    Array.from({ length: document.querySelector("#position").max }, () => {
      document.querySelector("#next").click();
      return document.querySelector("#story").innerText;
    }).join("\n"),
  );

suite("The replay page", (declare) => {
  const test = (rule, body) => declare(rule, body, { deadline: 60_000 });

  test("tells of rules, drops, retries, redirects, failures and the close deferred", () =>
    withBookshop(async (page, { responses }) => {
      const stories = await readStories(page);
      assert.match(
        stories,
        /\/book\/emma joins the queue \(rules\[1\], from \/category\/fiction\)/,
      );
      for (const told of [
        /dropped \(duplicate/,
        /candle .*back to the queue.*503/,
        /twain .*redirects/,
        /eothen .*404/,
      ]) {
        assert.match(stories, told);
      }
      assert.equal(stories.match(/deferred has fired/g).length, 1);
      assert.match(
        await textOf(page, "places"),
        new RegExp(`Queue: 0[^]*Slots: 0 of 5[^]*Callbacks: ${responses}`),
      );
    }));

  test("works by keyboard, and by a click on a bar", () =>
    withBookshop(async (page) => {
      await page.locator("#position").focus();
      for (const key of ["End", "Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"])
        await page.keyboard.press(key);
      assert.match(await textOf(page, "story"), /Step 2 of[^]*leaves the queue for slot 0/);
      await page.keyboard.press("Space");
      await page.getByText("Step 4 of").waitFor();
      await page.keyboard.press("Space");
      assert.equal(await textOf(page, "play"), "Play");
      await page.locator("#timeline [title$='/book/dracula']").click();
      assert.match(await textOf(page, "story"), /dracula leaves the queue/);
    }));

  test("fits a narrow window, and follows dark mode", () =>
    withBookshop(async (page) => {
      const background = () =>
        page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
      const light = await background();
      await goTo(page, 62);
      await photograph(page, "light");
      await page.emulateMedia({ colorScheme: "dark" });
      assert.notEqual(await background(), light);
      await goTo(page, 88);
      await photograph(page, "dark");
      await page.setViewportSize({ width: 375, height: 700 });
      await photograph(page, "narrow");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    }));

  test("shows crawled text as text", async () => {
    const markup = "</script><!--<script><img src=x onerror=alert(1)>$&";
    const spider = Object.assign(new Spider(), {
      startUrls: SITE,
      parse: () => assert.fail(markup),
    });
    await withReplay(spider, virtualSite(), async (page) => {
      assert.ok((await readStories(page)).includes(markup));
      assert.equal(await page.locator("img").count(), 0);
    });
  });

  test("opens for a crawl with no request", () =>
    withReplay(new Spider(), {}, async (page) =>
      assert.match(await readStories(page), /close deferred fires/),
    ));

  test("stays quick at 10,000 requests", async () => {
    const reactor = new Reactor(virtualClock());
    const numberOf = ({ url }) => Number(url.split("/").at(-1));
    const download = (request) =>
      sleep(reactor, 20 + ((numberOf(request) * 37) % 90)).then(() => new HttpResponse(request));
    function* parse(response) {
      yield { url: response.url };
      for (let link = 0; link < 10; link += 1)
        yield response.follow(`/page/${(numberOf(response) * 10 + link) % 10_000}`);
    }
    const spider = Object.assign(new Spider(), { startUrls: `${SITE}/page/0`, parse });
    await withReplay(
      spider,
      { reactor, download, obeyRobots: false, concurrency: 8 },
      async (page, { responses }) => {
        assert.equal(responses, 10_000);
        await goTo(page, 45_000);
        const began = performance.now();
        for (let step = 0; step < 20; step += 1) await page.keyboard.press("ArrowRight");
        const perStep = (performance.now() - began) / 20;
        assert.match(await textOf(page, "story"), /Step 45020 /);
        assert.ok(perStep < 200, `A step took ${perStep} ms`);
        await photograph(page, "large");
      },
    );
  });
});
