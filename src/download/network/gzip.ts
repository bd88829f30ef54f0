// Browsers ignore bytes that follow a whole gzip stream, such as a stray newline. zlib takes them
// for a damaged stream, and cannot say where the good one ended. The format is in RFC 1952.
import { promisify } from "node:util";
import zlib from "node:zlib";
import { unpack } from "#download/network/unpack";

const inflateRaw = promisify(zlib.inflateRaw);

/** A stream is one or more members. Each has a header, deflated data and a trailer. */
const FIRST_BYTE_OF_MEMBER = 0x1f;
const FIXED_HEADER_SIZE = 10;
const TRAILER_SIZE = 8;
/** The flags in a header's fourth byte. Each announces an optional field. */
const HAS_CHECKSUM = 2;
const HAS_EXTRA = 4;
const HAS_NAME = 8;
const HAS_COMMENT = 16;

/** Throws if the stream is cut or damaged, and a RangeError if it unpacks to more than `limit`. */
export async function gunzip(bytes: Buffer, limit: number, signal: AbortSignal): Promise<Buffer> {
  try {
    return await unpack("gunzip", bytes, limit);
  } catch (error) {
    if (error instanceof RangeError) throw error;
    const end = await endOfMembers(bytes, limit, signal);
    if (end === 0 || end >= bytes.length) throw error;
    return unpack("gunzip", bytes.subarray(0, end), limit);
  }
}

async function endOfMembers(bytes: Buffer, limit: number, signal: AbortSignal): Promise<number> {
  let position = 0;
  while (bytes[position] === FIRST_BYTE_OF_MEMBER) {
    signal.throwIfAborted();
    position += headerSize(bytes.subarray(position));
    position += await deflatedSize(bytes.subarray(position), limit);
    position += TRAILER_SIZE;
  }
  return position;
}

function headerSize(member: Buffer): number {
  const flags = member[3] ?? 0;
  let size = FIXED_HEADER_SIZE;
  if (flags & HAS_EXTRA && member.length >= size + 2) size += 2 + member.readUInt16LE(size);
  if (flags & HAS_NAME) size = endOfText(member, size);
  if (flags & HAS_COMMENT) size = endOfText(member, size);
  if (flags & HAS_CHECKSUM) size += 2;
  return size;
}

/** A text field ends in a zero byte. */
function endOfText(member: Buffer, start: number): number {
  const zero = member.indexOf(0, start);
  return zero === -1 ? member.length : zero + 1;
}

/** Deflated data marks its own end, so the only way to find that is to unpack it. */
async function deflatedSize(bytes: Buffer, limit: number): Promise<number> {
  const result: unknown = await inflateRaw(bytes, { info: true, maxOutputLength: limit });
  // With `info`, the result holds the engine that did the work. Node's types do not know that.
  const { engine } = result as { engine: zlib.InflateRaw };
  return engine.bytesWritten;
}
