// Opens the two practice shops in Chromium. SCREENSHOTS names a folder for pictures.
import assert from "node:assert/strict";
import { serveSite } from "../../lessons/support/practice.ts";
import { BOOKS } from "../../lessons/support/site/books.ts";
import { serveShop } from "../../lessons/support/tea-shop/shop.ts";
import { suite } from "../support/suite.ts";
import { DESKTOP, findFaintText, PHONE, photograph, withChromium } from "./chromium.ts";

/** One page of each kind, and those with the longest words. */
const BOOKSHOP_PAGES = {
  home: "/",
  shelf: "/category/science",
  "last-shelf": "/category/travel?page=2",
  book: "/book/emma",
  "long-book": "/book/alone",
  "gbk-book": "/book/xiyouji",
  search: "/search?q=darwin",
  "empty-search": `/search?q=${"long".repeat(30)}`,
  news: "/news",
  about: "/about",
  covers: "/covers",
  sitemap: "/sitemap",
  faults: "/faults",
  review: "/review/1",
  staff: "/staff",
  missing: "/book/eothen",
  flaky: "/book/candle",
  login: "/login",
};
const TEA_SHOP_PAGES = {
  home: "/",
  shelf: "/teas/black/",
  sale: "/teas/black/assam.html",
  grower: "/teas/green/longjing.html",
  legacy: "/teas/green/menthe.html",
  basket: "/basket",
};
const SCREENS = { phone: PHONE, desktop: DESKTOP };

/** Calls `use(page)`. No page may ask another origin for anything, or lack a picture or a style. */
function withPage(origin, options, use) {
  return withChromium(async (browser) => {
    const page = await browser.newPage({ baseURL: origin, ...options });
    const faults = [];
    await page.route(
      (url) => url.origin !== origin,
      (route) => {
        faults.push(`Asked for ${route.request().url()}`);
        return route.abort();
      },
    );
    page.on("response", (response) => {
      const isPart = !response.request().isNavigationRequest();
      if (isPart && !response.ok()) faults.push(`${response.status()} ${response.url()}`);
    });
    await use(page);
    assert.deepEqual(faults, []);
  });
}

async function assertReadable(page, name) {
  await photograph(page, name);
  const { width, brokenPictures } = await page.evaluate(() => ({
    width: document.documentElement.scrollWidth,
    brokenPictures: [...document.images].filter((image) => image.naturalWidth === 0).length,
  }));
  assert.equal(width, page.viewportSize().width, `The width of ${name}`);
  assert.equal(brokenPictures, 0, `Broken pictures on ${name}`);
  assert.deepEqual(await findFaintText(page), [], `Faint text on ${name}`);
}

async function assertScheme(page, colorScheme) {
  const colour = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const red = Number(/\d+/.exec(colour)[0]);
  assert.equal(red < 128 ? "dark" : "light", colorScheme);
}

/** Presses Tab until the element has the focus, which must show. */
async function tabTo(page, selector) {
  const target = page.locator(selector);
  for (let presses = 0; presses < 20; presses += 1) {
    await page.keyboard.press("Tab");
    if (await target.evaluate((element) => element === document.activeElement)) {
      const outline = await target.evaluate((element) => getComputedStyle(element).outlineStyle);
      assert.equal(outline, "solid");
      return;
    }
  }
  assert.fail(`Tab does not reach ${selector}`);
}

async function pressEnter(page) {
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
}

async function search(page, words) {
  await tabTo(page, "#search input");
  await page.keyboard.type(words);
  await pressEnter(page);
  return page.locator(".book a").allInnerTexts();
}

async function logIn(page, password) {
  await tabTo(page, "[name=user]");
  await page.keyboard.type("ann");
  await tabTo(page, "[name=password]");
  await page.keyboard.type(password);
  await pressEnter(page);
}

const headingOf = (page) => page.locator("h1").innerText();

suite("The practice shops in a browser", (declare) => {
  const test = (rule, body) => declare(rule, body, { deadline: 120_000 });

  for (const [screen, viewport] of Object.entries(SCREENS)) {
    for (const colorScheme of ["light", "dark"]) {
      // Only as a phone does Chromium widen a page that has no viewport tag.
      const options = { viewport, colorScheme, isMobile: viewport === PHONE };
      const look = `${screen}-${colorScheme}`;

      test(`every kind of page of the bookshop fits and can be read: ${look}`, async () =>
        withPage(await serveSite(), options, async (page) => {
          for (const [name, path] of Object.entries(BOOKSHOP_PAGES)) {
            await page.goto(path);
            await assertReadable(page, `books-${look}-${name}`);
          }
          await page.goto("/login");
          await logIn(page, "candle");
          await assertReadable(page, `books-${look}-refused`);
          await logIn(page, "lantern");
          await assertReadable(page, `books-${look}-account`);
          await assertScheme(page, colorScheme);
        }));

      test(`every kind of page of the tea shop fits and can be read: ${look}`, async () =>
        withPage(await serveShop(), options, async (page) => {
          for (const [name, path] of Object.entries(TEA_SHOP_PAGES)) {
            await page.goto(path);
            await assertReadable(page, `tea-${look}-${name}`);
          }
          await assertScheme(page, colorScheme);
        }));
    }
  }

  test("the keyboard alone finds a book, and its breadcrumb leads to its shelf", async () =>
    withPage(await serveSite(), {}, async (page) => {
      await page.goto("/");
      assert.deepEqual(await search(page, "emile"), ["Germinal"]);
      await tabTo(page, ".book a");
      await pressEnter(page);
      assert.equal(await headingOf(page), "Germinal");
      await tabTo(page, ".breadcrumbs a:nth-of-type(2)");
      await pressEnter(page);
      assert.equal(await headingOf(page), "Fiction");
    }));

  test("a click on a cover opens the book, and Inspect on a price picks the price", async () =>
    withPage(await serveSite(), { viewport: DESKTOP }, async (page) => {
      async function middleOf(selector) {
        const { x, y, width, height } = await page.locator(selector).first().boundingBox();
        return [x + width / 2, y + height / 2];
      }
      await page.goto("/category/fiction");
      const classAt = ([x, y]) => document.elementFromPoint(x, y).className;
      assert.equal(await page.evaluate(classAt, await middleOf(".price")), "price");
      await page.mouse.click(...(await middleOf(".cover")));
      await page.waitForURL("/book/emma");
    }));

  test("a search from the page in GBK is understood", async () =>
    withPage(await serveSite(), {}, async (page) => {
      await page.goto("/book/xiyouji");
      assert.equal(await page.evaluate(() => document.characterSet), "GBK");
      assert.deepEqual(await search(page, "西游"), ["西游记"]);
    }));

  test("the keyboard alone logs in, after a wrong password, and out again", async () =>
    withPage(await serveSite(), {}, async (page) => {
      await page.goto("/");
      await tabTo(page, "footer [href='/login']");
      await pressEnter(page);
      await logIn(page, "candle");
      assert.equal(await page.getByRole("alert").innerText(), "Wrong name or password.");
      await logIn(page, "lantern");
      assert.equal(await page.locator("li.order").count(), 2);
      await tabTo(page, "#logout button");
      await pressEnter(page);
      await page.goto("/account");
      assert.equal(await headingOf(page), "Log in");
    }));

  test("looking at the flaky page changes nothing for a program", async () => {
    const site = await serveSite();
    const statusForProgram = async () => (await fetch(`${site}/book/candle`)).status;
    await withPage(site, {}, async (page) => {
      assert.equal((await page.goto("/book/candle")).status(), 503);
      assert.equal(await statusForProgram(), 503);
      assert.equal((await page.reload()).status(), 200);
      assert.equal(await statusForProgram(), 200);
    });
  });

  test("the words on every cover stay inside its frame", async () =>
    withPage(await serveSite(), {}, async (page) => {
      for (const { slug } of BOOKS) {
        await page.goto(`/covers/${slug}/front.svg`);
        const { frame, words } = await page.evaluate(() => ({
          frame: document.querySelector("g rect:last-of-type").getBBox().width,
          words: document.querySelector("g:last-of-type").getBBox().width,
        }));
        assert.ok(words > 0 && words < frame, `${slug}: ${words} of ${frame}`);
      }
    }));
});
