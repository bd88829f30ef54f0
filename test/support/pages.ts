import { HttpResponse, Request } from "crazy-scrapy";

/** A UTF-8 HTML response, made without the network. */
export function htmlResponse(html, request = new Request("https://shop.test/")) {
  const headers = { "content-type": "text/html; charset=utf-8" };
  return new HttpResponse(request, { headers, body: Buffer.from(html) });
}

/** Everything that an async iterable gives. */
export async function collect(iterable) {
  const all = [];
  for await (const value of iterable) all.push(value);
  return all;
}
