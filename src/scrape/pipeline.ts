import { Selector } from "#html";
import { HttpResponse, Request, type Item } from "#http";

/** Checks, changes or stores an item, and gives the item for the next pipeline. */
export type Pipeline<T extends object = Item> = (item: T) => T | PromiseLike<T>;

/** Thrown by a pipeline to drop an item on purpose. It does not count as an error. */
export class DropItem extends Error {}

/** A plain object or an instance of your own class, but not a Date, a URL, a Map or one of ours. */
export function isItem(value: unknown): value is Item {
  const isOurs =
    value instanceof Request || value instanceof HttpResponse || value instanceof Selector;
  return !isOurs && Object.prototype.toString.call(value) === "[object Object]";
}
