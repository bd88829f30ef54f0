import { explainBadItem } from "#cli/outputs";
import { toJson } from "#feeds/to-json";
import type { Item } from "#http";
import { toError } from "#loop";

/**
 * Plain data that every format writes just as it would the item, so that a job can store even an
 * instance of a class. It throws for an item that no format could write.
 */
export function asWritten(item: Item): Item {
  const written = throughJson(item);
  if (typeof item.toJSON === "function") return written;
  // JSON leaves an undefined field out, but in CSV it keeps its column.
  const names = Object.keys(item).filter((name) => typeof item[name] !== "function");
  if (names.length === Object.keys(written).length) return written;
  const columns = Object.fromEntries(names.map((name) => [name, undefined]));
  return { ...columns, ...written };
}

function throughJson(item: Item): Item {
  try {
    return JSON.parse(toJson(item));
  } catch (thrown) {
    throw explainBadItem(toError(thrown));
  }
}
