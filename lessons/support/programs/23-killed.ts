// The first run of lesson 23's job, in the folder that it is given. It kills its own process.
import { writeSync } from "node:fs";
import { Crawler } from "crazy-scrapy";
import { virtualSite } from "../practice.ts";
import { Books } from "./23-books.ts";

const crawler = new Crawler(new Books(), {
  ...virtualSite(),
  job: process.argv[2],
  logLevel: "error",
});
let books = 0;
for await (const _book of crawler.items()) {
  books += 1;
  if (books < 10) continue;
  writeSync(process.stdout.fd, "The first run is killed at its tenth book.\n");
  process.kill(process.pid, "SIGKILL");
}
