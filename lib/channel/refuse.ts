import process from "node:process";
import { createInterface } from "node:readline";
import * as z from "zod";
import { parseJson } from "../protocol/parse.ts";

/** Claude Code asks at once. Whoever else runs the command is not kept waiting. */
const PATIENCE_MS = 1000;

const requestSchema = z.object({ id: z.union([z.string(), z.number()]).optional(), method: z.string() });

/** Answers `initialize` with the reason why there is no server. Claude Code shows that, and hides standard error. */
export async function refuseConnection(message: string): Promise<void> {
  const lines = createInterface({ input: process.stdin });
  setTimeout(() => lines.close(), PATIENCE_MS);
  for await (const line of lines) {
    const { id, method } = parseJson(requestSchema, line, "read the request");
    const error = method === "initialize" ? { code: -32603, message } : { code: -32601, message: "Method not found" };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, error }));
    if (method === "initialize") return;
  }
}
