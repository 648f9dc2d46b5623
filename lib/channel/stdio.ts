import { Buffer } from "node:buffer";
import process from "node:process";
import { createInterface } from "node:readline";
import { Transform } from "node:stream";
import * as z from "zod";
import { parseJson } from "../protocol/parse.ts";

/** Claude Code sends `initialize` at once, so a person who runs the command waits no longer than this. */
const TIMEOUT_MS = 1000;

const requestSchema = z.object({ id: z.union([z.string(), z.number()]).optional(), method: z.string() });

/** Answers `initialize` with the reason why there is no server. Claude Code shows that, and hides standard error. */
export async function refuseConnection(message: string): Promise<void> {
  const lines = createInterface({ input: process.stdin });
  setTimeout(() => lines.close(), TIMEOUT_MS);
  for await (const line of lines) {
    const { id, method } = parseJson(requestSchema, line, "read the request");
    const error = method === "initialize" ? { code: -32603, message } : { code: -32601, message: "Method not found" };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, error }));
    if (method === "initialize") return;
  }
}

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
