import { Buffer } from "node:buffer";
import { Transform } from "node:stream";

const NEWLINE = 10;

/** Holds input back until a line ends. The SDK copies all that it has for each chunk, which is slow for a long message. */
export function wholeLines(mostBytes: number): Transform {
  const held: Buffer[] = [];
  let bytes = 0;
  return new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      held.push(chunk);
      bytes += chunk.length;
      if (!chunk.includes(NEWLINE) && bytes <= mostBytes) return done();
      bytes = 0;
      done(null, Buffer.concat(held.splice(0)));
    },
  });
}
