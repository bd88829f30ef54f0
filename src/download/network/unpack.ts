// zlib can unpack at once, or on another thread while ours goes on. For a page of a usual size, the
// trip to that thread and back costs more than the unpacking.
import { promisify } from "node:util";
import zlib from "node:zlib";

/** From this many packed bytes up, it is worth the trip. */
const LARGE = 64 * 1024;

type Format = "gunzip" | "inflate" | "inflateRaw" | "brotliDecompress";

/** Rejects if the bytes are cut or damaged, and with a RangeError if they unpack past `limit`. */
export async function unpack(format: Format, bytes: Buffer, limit: number): Promise<Buffer> {
  const options = { maxOutputLength: limit };
  if (bytes.length < LARGE) return zlib[`${format}Sync`](bytes, options);
  return promisify<Buffer, typeof options, Buffer>(zlib[format])(bytes, options);
}
