import { LinkExtractor, Request } from "crazy-scrapy";
import { heading } from "./support/heading.ts";
import { pathOf, SITE, virtualSite } from "./support/practice.ts";

const { reactor, download } = virtualSite();
const running = reactor.run();
const news = await download(new Request(`${SITE}/news`));

heading("1. The page");
console.log(news.css("base, nav, article, aside").getAll().join("\n"));

heading("2. Every href, joined to the page's URL");
for (const href of news.css("a::attr(href)").getAll()) {
  console.log(href.padEnd(24), pathOf(new URL(href, news.url).href));
}

heading("3. A LinkExtractor with no options");
for (const { url, text, nofollow } of new LinkExtractor().extractLinks(news)) {
  console.log(pathOf(url).padEnd(24), { text, nofollow });
}

heading("4. Filters");
for (const options of [
  { allow: /\/book\// },
  { allow: /\/book\//, deny: /origin/ },
  { allow: /^emma/ },
  { restrictCss: "aside", denyExtensions: [] },
  { restrictText: /Austen/ },
]) {
  const links = new LinkExtractor(options).extractLinks(news);
  console.log(options, "→", links.map(({ url }) => pathOf(url)).join(" ") || "nothing");
}

reactor.stop();
await running;
