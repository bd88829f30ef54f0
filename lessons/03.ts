import { setTimeout as wait } from "node:timers/promises";
import { Deferred, getPage, Reactor } from "crazy-scrapy";
import { heading } from "./support/heading.ts";
import { serveSite } from "./support/practice.ts";

const site = await serveSite();

heading("1. A chain, on a page that exists and on one that does not");
async function readTitle(path: string): Promise<void> {
  const reactor = new Reactor();
  getPage(reactor, site + path)
    .addCallback((body) => body.toString())
    .addCallback((html) => html.split(/<\/?h1>/)[1])
    .addErrback((error) => `no title (${error.message})`)
    .addCallback((title) => console.log(`${path}: ${title}`))
    .addBoth(() => reactor.stop());

  await wait(200);
  console.log("200 ms have passed. Starting the reactor.");
  await reactor.run();
}
await readTitle("/book/emma");
await readTitle("/book/eothen");

heading("2. A Deferred beside a Promise");
const promise = Promise.resolve(1);
void promise.then((value) => value + 1);
void promise.then((value) => console.log(`the Promise's second handler got ${value}`));

const deferred = new Deferred<number>();
deferred.addCallback((value) => value + 1);
deferred.addCallback((value) => console.log(`the Deferred's second handler got ${value}`));
deferred.callback(1);

console.log("both have their result");
await promise;

heading("3. Firing twice");
try {
  deferred.callback(2);
} catch (error) {
  console.log(String(error));
}
