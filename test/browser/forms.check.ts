// Has Chromium send each form of form-cases.ts to a loopback server, with scripts off.
import assert from "node:assert/strict";
import { buffer } from "node:stream/consumers";
import { Crawler, Spider } from "crazy-scrapy";
import { describeSent, FORMS, PATH } from "../http/form-cases.ts";
import { withServer } from "../support/server.ts";
import { suite } from "../support/suite.ts";
import { withChromium } from "./chromium.ts";

/** Serves the form's page while `send(url)` runs, and gives the other request that came. */
async function receive({ html, charset = "utf-8" }, send) {
  let received;
  async function handle(request, response) {
    const { method, url, headers } = request;
    const body = await buffer(request);
    const isPage = method === "GET" && url === PATH;
    if (!isPage && url !== "/favicon.ico") {
      const hasOrigin = headers.origin === `http://${headers.host}`;
      received = { sent: describeSent(method, url, headers["content-type"], body), hasOrigin };
    }
    response.writeHead(200, { "content-type": `text/html; charset=${charset}` });
    response.end(isPage ? `<!doctype html>${html}` : "Thank you");
  }
  await withServer(handle, (origin) => send(origin + PATH));
  return received;
}

async function sendByChromium(page, url, { inBrowser, press }) {
  await page.goto(url);
  if (inBrowser) await page.evaluate(`({ ${inBrowser} }).inBrowser(document.forms[0].elements)`);
  const answered = page.waitForEvent("load");
  await page.evaluate((query) => {
    const form = query ? document.querySelector(query).form : document.forms[0];
    const buttons = [...document.querySelectorAll(query ?? "button, input")];
    form.noValidate = true;
    form.requestSubmit(buttons.find((one) => one.form === form && /submit|image/.test(one.type)));
  }, press);
  await answered;
}

function sendByCrawler(url, { query = "form", fields }) {
  const parse = (response) => response.submit(query, fields, () => {});
  const spider = Object.assign(new Spider(), { startUrls: [url], parse });
  return new Crawler(spider, { obeyRobots: false, logLevel: "error" }).crawl();
}

suite("submit, against Chromium", (test) => {
  async function compareAll() {
    const differences = [];
    await withChromium(async (browser) => {
      const page = await browser.newPage({ javaScriptEnabled: false });
      for (const [name, form] of Object.entries(FORMS)) {
        const theirs = await receive(form, (url) => sendByChromium(page, url, form));
        const ours = await receive(form, (url) => sendByCrawler(url, form));
        const agree = theirs.sent === form.sends && JSON.stringify(ours) === JSON.stringify(theirs);
        if (!agree) differences.push({ name, listed: form.sends, theirs, ours });
      }
    });
    assert.ok(differences.length === 0, JSON.stringify(differences, undefined, 2));
  }

  test("the server gets the same from both, for every form", compareAll, { deadline: 120_000 });
});
