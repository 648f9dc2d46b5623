import { deepEqual, throws } from "node:assert/strict";
import { Buffer } from "node:buffer";
import fc from "fast-check";
import { Replies } from "../../lib/languages/javascript/compiler/frames.ts";

/** As the compiler writes it: a length takes as few of one, two or four bytes as it can. */
function frameOf({ isError, payload }) {
  const width = payload.length < 2 ** 8 ? 1 : payload.length < 2 ** 16 ? 2 : 4;
  const length = Buffer.alloc(width);
  length.writeUIntBE(payload.length, 0, width);
  const head = [0x93, isError ? 5 : 4, 0xC4, 3, ...Buffer.from("ask"), 0xC4 + Math.log2(width)];
  return Buffer.concat([Buffer.from(head), length, payload]);
}

Deno.test("the compiler's replies are whole and in order, wherever the pipe cuts them", () => {
  const reply = fc.record({
    isError: fc.boolean(),
    payload: fc.tuple(fc.constantFrom(0, 1, 255, 256, 65_535, 65_536), fc.nat(255))
      .map(([length, byte]) => Buffer.alloc(length, byte)),
  }, { noNullPrototype: true });
  const sizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 70_000 })));
  fc.assert(
    fc.property(fc.array(reply, { maxLength: 6 }), sizes, (sent, sizes) => {
      const [replies, received] = [new Replies(), []];
      let rest = Buffer.concat(sent.map(frameOf));
      for (const size of [...sizes, rest.length]) {
        received.push(...replies.take(rest.subarray(0, size)));
        rest = rest.subarray(size);
      }
      deepEqual(received, sent);
    }),
    { seed: 7, numRuns: 300 },
  );
});

Deno.test("stray text among the compiler's replies is an error", () => {
  throws(() => [...new Replies().take(Buffer.from("warning\n"))], /garbled/);
});
