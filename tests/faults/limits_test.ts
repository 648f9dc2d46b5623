import { equal, match, rejects } from "node:assert/strict";
import { run } from "../support/cli.ts";
import { withSocket } from "../support/explorer.ts";
import { SHOP } from "../support/shop.ts";

const env = { DENO_V8_FLAGS: "--max-old-space-size=200", CODEBASE_EXPLORER_SECRET: "a secret" };

Deno.test("input far past each limit is refused by name, within a 200 MB heap, and the server lives", async () => {
  const huge = "x".repeat(20_000_000);
  await using session = await withSocket({
    env,
    files: { ...SHOP, "huge.ts": huge, ".explorer/panels/huge.json": huge },
  });
  const { repo, claude, page } = session;
  const question_id = await page.ask("core", "Hello");
  const refusal = async (tool, input) => (await claude.attempt(tool, input)).text;

  await rejects(page.ask("core", huge.slice(0, 1_000_000)), /longer than 100000 characters/);
  page.socket.send(huge);
  match((await page.latest("error")).message, /at most 2000000 characters/);
  await rejects(page.request("source", { path: "huge.ts" }), /5 MB/);
  match(await refusal("reply", { question_id, markdown: huge }), /<=200000 characters/);
  match(await refusal("write_panel", { subject: ".", title: "T", markdown: huge }), /<=200000 characters/);
  const links = Array.from({ length: 2001 }, (_, at) => `[a](core/${at}/..)`).join(" ");
  match(await refusal("write_panel", { subject: ".", title: "T", markdown: links }), /2001 citations/);
  match(await claude.call("read_notes"), /huge\.json": it is larger than 4000000 bytes/);
  match((await run(repo, ["send"], { env, input: huge })).stderr, /longer than 1000000 bytes/);
  equal((await page.request("callers", { symbol: "round" })).sites.length, 2);
});
