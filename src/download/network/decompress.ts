// Undoes a reply's compression. Each layer is held to maxBodySize, and must be whole.
import type { Response } from "node-fetch";
import { tooLarge } from "#download/network/body";
import { isChunked } from "#download/network/chunks";
import { gunzip } from "#download/network/gzip";
import { unpack } from "#download/network/unpack";
import { DownloadError, type Request } from "#http";

type Context = { request: Request; reply: Response; maxBodySize: number; signal: AbortSignal };
/** Throws a RangeError if the result would be longer than `limit`. */
type Decoder = (bytes: Buffer, limit: number, signal: AbortSignal) => Promise<Buffer>;

const DECODERS = new Map<string, Decoder>([
  ["gzip", gunzip],
  ["x-gzip", gunzip],
  ["deflate", inflate],
  ["x-deflate", inflate],
  ["br", unbrotli],
]);

/** Real codings that we lack. Any other label, such as "none" or "UTF-8", is ignored. */
const MISSING_CODINGS = [
  "aes128gcm",
  "bzip2",
  "chunked",
  "compress",
  "dcb",
  "dcz",
  "exi",
  "lz4",
  "lzma",
  "pack200-gzip",
  "sdch",
  "x-bzip2",
  "x-compress",
  "xz",
  "zstd",
];

/** Each layer may unpack to the whole limit, and the timeout cannot interrupt that work. */
const MAX_LAYERS = 5;
/** The most that zlib can be asked for. */
const MAX_BUFFER_SIZE = 2 ** 32;

export async function decompress(body: Buffer, context: Context): Promise<Buffer> {
  try {
    return await undoLayers(body, context);
  } catch (error) {
    const { status } = context.reply;
    const isTooLarge = error instanceof DownloadError && error.kind === "size";
    if (status < 300 || isTooLarge) throw error;
    // Servers often set the label early, and then send a redirect or an error page uncompressed.
    if (isPlainText(body)) return body;
    // Nobody reads the body of a redirect.
    if (status < 400) return Buffer.alloc(0);
    throw error;
  }
}

async function undoLayers(body: Buffer, context: Context): Promise<Buffer> {
  const codings = codingsOf(context.reply);
  if (codings.length > MAX_LAYERS) {
    const message = `More than ${MAX_LAYERS} stacked encodings`;
    throw new DownloadError("encoding", message, context.request);
  }
  let bytes = body;
  for (const coding of codings.toReversed()) {
    if (bytes.length > 0) bytes = await undoLayer(bytes, coding, context);
  }
  return bytes;
}

/** The codings that the body is still in, in the order in which the server applied them. */
function codingsOf({ headers }: Response): string[] {
  const transferEncoding = headers.get("transfer-encoding");
  let labels = [...labelsIn(headers.get("content-encoding")), ...labelsIn(transferEncoding)];
  // Node has already joined the chunks.
  if (isChunked(transferEncoding)) labels = labels.filter((label) => label !== "chunked");
  return labels.filter((label) => DECODERS.has(label) || MISSING_CODINGS.includes(label));
}

function labelsIn(header: string | null): string[] {
  if (header === null) return [];
  return header.split(",").map((label) => label.trim().toLowerCase());
}

async function undoLayer(bytes: Buffer, coding: string, context: Context): Promise<Buffer> {
  const { request, maxBodySize, signal } = context;
  const decode = DECODERS.get(coding);
  if (decode === undefined) {
    throw new DownloadError("encoding", `Unknown encoding "${coding}"`, request);
  }
  try {
    return await decode(bytes, Math.min(maxBodySize, MAX_BUFFER_SIZE), signal);
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(request);
    const reason = error instanceof Error ? error.message : String(error);
    throw new Error(`Cut or damaged ${coding}: ${reason}`, { cause: error });
  }
}

/** "deflate" should have a zlib header, whose first byte ends in 8. Some servers leave it out. */
function inflate(bytes: Buffer, limit: number): Promise<Buffer> {
  const hasHeader = bytes.readUInt8(0) % 16 === 8;
  return unpack(hasHeader ? "inflate" : "inflateRaw", bytes, limit);
}

function unbrotli(bytes: Buffer, limit: number): Promise<Buffer> {
  return unpack("brotliDecompress", bytes, limit);
}

/** Compressed data is full of control bytes, and text has none but white space. */
function isPlainText(bytes: Buffer): boolean {
  return !/[^\t\n\f\r -\xff]/.test(bytes.toString("latin1"));
}
