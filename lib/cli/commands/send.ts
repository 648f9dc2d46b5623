import { liveSessions } from "../../conversation/sessions.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { OUTSIDE_PATH, SECRET_VARIABLE } from "../../web/guard.ts";
import { printLine } from "../../launch/terminal.ts";
import { defineCommand } from "../command.ts";

async function readInput(most: number): Promise<Blob> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of Deno.stdin.readable) {
    size += chunk.length;
    if (size > most) {
      throw new Error(`Cannot send: the input is longer than ${most} bytes; pipe it through "tail" first`);
    }
    chunks.push(chunk);
  }
  return new Blob(chunks);
}

export const command = defineCommand({
  async run({ repo }): Promise<void> {
    const secret = Deno.env.get(SECRET_VARIABLE);
    if (!secret) throw new Error(`Cannot send: set ${SECRET_VARIABLE} to the secret that Claude Code was started with`);
    const body = await readInput(LIMITS.outsideBytes);
    const session = liveSessions(repo).find(({ acceptsOutside }) => acceptsOutside);
    if (!session) {
      throw new Error(`Cannot send: no Claude Code session on ${repo.root} was started with ${SECRET_VARIABLE} set`);
    }
    // A proxy from the environment would be given the secret.
    Deno.env.set("NO_PROXY", "*");
    const response = await fetch(`http://127.0.0.1:${session.port}${OUTSIDE_PATH}`, {
      method: "POST",
      headers: { authorization: `Bearer ${secret}` },
      body,
    });
    if (!response.ok) throw new Error(`Cannot send: ${await response.text()}`);
    await printLine("Sent. It is a thread in the page.");
  },
});
