// The compiler's binary protocol, as its own synchronous client speaks it: each message is a MessagePack array of a
// type, a method and a payload. MessagePack libraries copy an unfinished message for each chunk of it, which is slow
// for a large syntax tree.
import { Buffer } from "node:buffer";

const ARRAY_OF_THREE = 0x93;
/** Bytes whose length takes one byte. The next two markers are for lengths of two and four bytes. */
const BIN_8 = 0xC4;
const BIN_32 = 0xC6;
const REQUEST = 1;
const RESPONSE = 4;

export interface Reply {
  /** If so, the payload is the compiler's message. */
  isError: boolean;
  payload: Buffer;
}

export function requestFrame(method: string, payload: Uint8Array): Buffer {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(payload.length);
  const head = [ARRAY_OF_THREE, REQUEST, BIN_8, method.length, ...Buffer.from(method), BIN_32];
  return Buffer.concat([Buffer.from(head), length, payload]);
}

/** Where the payload of the first frame lies, once its header is all there. */
function payloadIn(bytes: Buffer): { start: number; end: number } | undefined {
  if (bytes.length > 0 && bytes[0] !== ARRAY_OF_THREE) throw new Error("its output is garbled");
  const marker = 4 + (bytes.at(3) ?? 0);
  const width = 2 ** ((bytes.at(marker) ?? BIN_8) - BIN_8);
  const start = marker + 1 + width;
  return start <= bytes.length ? { start, end: start + bytes.readUIntBE(marker + 1, width) } : undefined;
}

/** Cuts the compiler's output into replies. */
export class Replies {
  #chunks: Buffer[] = [];
  #length = 0;
  /** The length of the unfinished frame, if its header has come. */
  #needed = 0;

  /** The replies that a chunk completes. */
  *take(chunk: Buffer): Generator<Reply> {
    this.#chunks.push(chunk);
    this.#length += chunk.length;
    if (this.#length < this.#needed) return;
    let bytes = this.#chunks.length > 1 ? Buffer.concat(this.#chunks) : chunk;
    let next = payloadIn(bytes);
    while (next && next.end <= bytes.length) {
      yield { isError: bytes[1] !== RESPONSE, payload: bytes.subarray(next.start, next.end) };
      bytes = bytes.subarray(next.end);
      next = payloadIn(bytes);
    }
    this.#chunks = bytes.length > 0 ? [bytes] : [];
    this.#length = bytes.length;
    this.#needed = next?.end ?? 0;
  }
}
