// A site with all that makes a crawl hard to resume, and the items that a whole crawl of it gives.
import { Request, Spider } from "crazy-scrapy";

/** Answers a path. Every page needs the cookie that `/login` sets once, and links to shared pages. */
export function createShop(pages) {
  const failedOnce = new Set();
  return (path, cookie) => {
    const [, kind, number] = path.split("/");
    const redirect = (location, more = {}) => ({ status: 302, headers: { location, ...more } });
    if (kind === "robots.txt") return { status: 404 };
    if (kind === "login") return redirect("/door", { "set-cookie": "sid=1; Path=/" });
    // The door sends a visitor away for a second cookie, and then back to itself.
    if (kind === "key") return redirect("/door", { "set-cookie": "key=1; Path=/" });
    if (kind === "door") return cookie?.includes("key=1") ? { body: "[0]" } : redirect("/key");
    if (kind === "plain") return { body: "[]" };
    if (!cookie?.includes("sid=1")) return { status: 403 };
    if (kind === "stock") return redirect(`/count/${number}`);
    if (kind === "count") return { body: "[]" };
    const page = Number(number);
    if (kind === "old") return redirect(`/page/${page}`);
    if (page % 50 === 7 && !failedOnce.has(page)) {
      failedOnce.add(page);
      return { status: 500 };
    }
    const links = [page * 2 + 1, page * 2 + 2, page * 2 + 3, 0].filter((link) => link < pages);
    return { body: JSON.stringify(links) };
  };
}

export class ShopSpider extends Spider {
  origin = this.args.origin ?? "http://shop.test";
  startsAs = this.args.starts ?? "list";
  pause = async () => {};

  startRequests() {
    const paths = ["/plain/1", "/plain/1", "/login", "/plain/2", "/plain/1"];
    const starts = paths.map((path) => new Request(this.origin + path, { dontFilter: true }));
    return this.startsAs === "list" ? starts : starts.values();
  }

  async *parse(response) {
    const [, kind, number = "0"] = new URL(response.url).pathname.split("/");
    for (const link of response.json()) {
      yield response.follow(`/${link % 5 === 4 ? "old" : "page"}/${link}`);
    }
    yield { id: `${kind} ${number} a` };
    if (kind === "page" && Number(number) % 4 === 0) {
      const options = { callback: this.parseStock, cbKwargs: { number }, dontFilter: true };
      yield response.follow(`/stock/${number}`, options);
    }
    // Meanwhile other pages give the same links, and are acknowledged first.
    if (Number(number) % 3 === 1) await this.pause();
    yield { id: `${kind} ${number} b` };
  }

  parseStock(_response, { number }) {
    return { id: `stock ${number}` };
  }
}

export default ShopSpider;

export function idsOfWholeCrawl(pages) {
  const numbers = Array.from({ length: pages }, (_, page) => page);
  const scraped = ["plain 1", "plain 1", "plain 1", "plain 2", "door 0"];
  scraped.push(...numbers.map((page) => `page ${page}`));
  const stock = numbers.filter((page) => page % 4 === 0).map((page) => `stock ${page}`);
  return [...scraped.flatMap((id) => [`${id} a`, `${id} b`]), ...stock].sort();
}
