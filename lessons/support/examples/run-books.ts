import { Crawler } from "crazy-scrapy";
import Books from "./books.ts";

const crawler = new Crawler(new Books(), { concurrency: 16 });
crawler.events.on("dropped", (request, cause) => console.error(cause, request.url));
for await (const book of crawler.items()) console.log(book);
console.log(crawler.stats);
