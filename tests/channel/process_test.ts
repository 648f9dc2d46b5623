import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { playClaude } from "../support/claude.ts";
import { MAIN, run } from "../support/cli.ts";
import { withSocket } from "../support/explorer.ts";
import { makeRepo } from "../support/repos.ts";
import { SHOP } from "../support/shop.ts";
import { connectPage } from "../support/socket.ts";

const INITIALIZE = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };

function spawnRaw(repo, ...args) {
  const child = spawn(Deno.execPath(), [...MAIN, ...args, "--repo", repo.root], {
    env: { ...Deno.env.toObject(), ...repo.env },
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const nextLine = async () => (await lines.next()).value;
  async function request(method, params) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`);
    return JSON.parse(await nextLine());
  }
  return { child, nextLine, request, exited: once(child, "close") };
}

Deno.test("it declares a channel, with a prompt and tools that Claude Code will not cut", async () => {
  using repo = makeRepo(SHOP);
  await using claude = await playClaude(repo);
  deepEqual(claude.client.getServerCapabilities().experimental, { "claude/channel": {} });
  ok(claude.client.getInstructions().length < 2048);
  const { tools } = await claude.client.listTools();
  ok(tools.length <= 17);
  for (const { name, description, inputSchema } of tools) {
    ok(description.length < 2048 && !inputSchema.anyOf && !inputSchema.oneOf, name);
  }
  const loaded = tools.filter(({ _meta }) => _meta?.["anthropic/alwaysLoad"]).map(({ name }) => name);
  deepEqual(loaded, ["acknowledge", "reply", "write_panel", "mend_panel", "describe", "find_callers"]);
  deepEqual(claude.links(), [], "a plain start opens no browser");
  ok(
    !existsSync(repo.path(".explorer")) && !existsSync(repo.env.XDG_CACHE_HOME),
    "a plain start scans and writes nothing",
  );
});

Deno.test("it refuses server/discover, survives a bad line, and ends on end of input or a signal", async (t) => {
  using repo = makeRepo(SHOP);
  for (const ending of ["end of input", "SIGINT", "SIGTERM"]) {
    await t.step(ending, async () => {
      const { child, request, nextLine, exited } = spawnRaw(repo, "channel");
      equal((await request("server/discover", {})).error.code, -32601);
      child.stdin.write("not json\n");
      equal((await request("initialize", INITIALIZE)).result.serverInfo.name, "codebase-explorer");
      ok((await request("tools/call", { name: "find_callers", arguments: { symbol: "round" } })).result);
      if (ending === "end of input") child.stdin.end();
      else Deno.kill(child.pid, ending);
      deepEqual(await exited, [0, null]);
      equal(await nextLine(), undefined, "standard output has nothing but the answers");
    });
  }
});

Deno.test("wrong usage, a missing repo and a busy port each get a clear message", async () => {
  using repo = makeRepo(SHOP);
  using busy = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const cases = [
    [repo, ["frobnicate"], 2, /Unknown command "frobnicate"/],
    [repo, ["graph", "--loud"], 2, /Unknown option '--loud'/],
    [repo, ["why", "app"], 2, /TO is missing/],
    [repo, ["export"], 2, /--out FILE is missing/],
    [repo, ["channel", "--port", "http"], 2, /--port takes a whole number/],
    [repo, ["start", "--map-only", "--port", String(busy.addr.port)], 1, /port \d+ is already in use/],
    [{ ...repo, root: repo.path("nowhere") }, ["channel"], 1, /nowhere": there is no such folder/],
    [{ ...repo, root: repo.path("package.json") }, ["graph"], 1, /it is not a folder/],
  ];
  using empty = makeRepo();
  match((await run(empty, ["graph"])).stdout, /There is no code here/);
  await Promise.all(cases.map(async ([where, args, status, message]) => {
    const { code, stderr } = await run(where, args);
    match(stderr, message);
    equal(code, status, args.join(" "));
  }));
});

Deno.test("a question asked with no Claude is stored, claimed by no start, and pulled", async () => {
  using repo = makeRepo(SHOP);
  const { child, nextLine, exited } = spawnRaw(repo, "start", "--map-only");
  let link;
  while (!link) link = /http:\S+/.exec(await nextLine())?.[0];
  await using page = await connectPage(link);
  const id = await page.ask("core", "What is this for?");
  equal(page.question(id).state, "queued");
  const second = await page.ask("app", "And this?");
  const followUp = await page.ask("core", "Who calls it?", id.split("-")[0]);
  child.kill();
  await exited;

  await using claude = await playClaude(repo);
  const pending = await claude.call("pending_questions");
  match(pending, new RegExp(`question_id="${id}" subject="core"[^]*What is this for\\?[^]*Most imported files: core/`));
  deepEqual(claude.events(), []);
  const ids = [id, second, followUp];
  deepEqual([...pending.matchAll(/<channel question_id="(.*?)"/g)].map(([, each]) => each), ids);
  for (const question_id of ids) await claude.call("reply", { question_id, markdown: "Prices." });
  match(await claude.call("pending_questions"), /^0 unanswered/);
});

Deno.test("the tools answer from the work tree as it is, and name what is wrong with their input", async () => {
  await using session = await withSocket();
  const { repo, claude, page } = session;
  match(
    await claude.call("describe"),
    /Entry points: app\/main\.ts[^]*app\/main\.ts: 1 file[^]*util\/money\.ts: 1 file/,
  );
  match(
    await claude.call("describe", { path: "./core/cart.ts" }),
    /Imported by: app\/checkout\.ts, core\/index\.ts[^]*Cart\.total 10-12/,
  );
  match(await claude.call("why", { from: "core", to: "util" }), /core\/tax\.ts[^]*round/);
  match(await claude.call("impact", { target: "core/tax.ts#withTax" }), /core\/cart\.ts/);
  match(await claude.call("find_callers", { symbol: "checkout", callees: true }), /formatMoney/);
  repo.write({ "app/new.ts": 'import { isExempt } from "../core/index.ts";\nisExempt("tea");\n' });
  match(await claude.call("find_callers", { symbol: "isExempt" }), /app\/new\.ts/);

  for (
    const [tool, input, message] of [
      ["write_panel", { subject: "core" }, /title[^]*markdown/],
      ["write_panel", { subject: "core", title: "T", markdown: "x".repeat(200_001) }, /200000/],
      ["write_panel", { subject: "../secret", title: "T", markdown: "" }, /not a file or folder/],
      ["write_panel", { subject: "core/tax.ts#nothing", title: "T", markdown: "" }, /`nothing`/],
      ["write_panel", { subject: "core", title: "T", markdown: "", question_id: "nope" }, /no question "nope"/],
      ["reply", { question_id: "../../x", markdown: "Hi" }, /no question/],
      ["acknowledge", { question_id: 7 }, /question_id/],
      ["describe", { path: "tax.js" }, /did you mean core\/tax\.ts/],
      ["show", {}, /give focus/],
    ]
  ) {
    const { isError, text } = await claude.attempt(tool, input);
    ok(isError, text);
    match(text, message);
  }
  ok(!existsSync(repo.path(".explorer")));
  await rejects(page.ask("core", "x".repeat(100_001)), /longer than 100000 characters/);
  await rejects(page.ask("core", " \n"), /is empty/);
});
