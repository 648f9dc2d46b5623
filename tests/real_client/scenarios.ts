import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { INSTRUCTIONS } from "../../lib/channel/instructions.js";
import { CODE, freshCheckout, PANEL } from "../launch/support.ts";
import { comment, launchBrowser, mapDrawn, search } from "../support/browser.ts";
import { playClaude } from "../support/claude.ts";
import { MAIN } from "../support/cli.ts";
import { makeRepo } from "../support/repos.ts";
import { eventually } from "../support/wait.ts";
import { serveGit } from "./git_server.ts";
import { enterIsolation, realMachine } from "./isolation.ts";
import { mockApi, textOf } from "./mock_api.ts";

// real_client_test.ts runs this file inside the namespace. Every answer here is scripted, and none is Claude's.
enterIsolation();

const TOOL = "mcp__codebase-explorer__";
const PLUGIN_TOOL = "mcp__plugin_codebase-explorer_codebase-explorer__";
const IDLE_SESSION = ["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
const MANUAL = ["--permission-mode", "manual"];

/** Claude Code escapes the bracket of a tag in a server's instructions. */
const hasInstructions = (request) => textOf(request).replaceAll("&lt;", "<").includes(INSTRUCTIONS);
const resultsIn = ({ messages }) =>
  messages.flatMap(({ content }) => content).filter(({ type }) => type === "tool_result");
const questionIn = ({ messages }) => textOf(messages).match(/(?<=<channel question_id=")[\w-]+/g).at(-1);
const forQuestion = (tool, input = {}) => (request) => ({
  tool: PLUGIN_TOOL + tool,
  input: { ...input, question_id: questionIn(request) },
});

Deno.test("start's registration connects, the instructions arrive whole, and only our tools are allowed", async () => {
  await using api = mockApi();
  using repo = makeRepo(CODE);
  // Claude Code begins its turn without a server that is slow, as ours can be while Deno has yet to cache its sources.
  await (await playClaude(repo)).client.close();
  const machine = realMachine(repo, api);
  api.script(
    { tool: "mcp__codebase-explorer__write_panel", input: PANEL },
    { tool: "Write", input: { file_path: repo.path("unasked.txt"), content: "" } },
    "Scripted end.",
  );
  await using start = machine.run(["start", "--", "Explain the prices", "-p", ...MANUAL], { cwd: repo.path("src") });
  start.child.stdin.end();
  equal(await start.status, 0, start.output());
  match(start.output(), /Scripted end/);
  match(textOf(api.requests[0].messages), /Explain the prices/);
  ok(hasInstructions(api.requests[0]));
  equal(repo.git("status", "--porcelain"), "?? .explorer/\n?? src/\n");

  await using doctor = machine.run(["doctor"]);
  equal(await doctor.status, 0, doctor.output());
  match(doctor.output(), /ok +Registration +Registered in local scope/);
  await machine.claude(...start.output().match(/(?<=run there: claude ).*/)[0].split(" "));
  equal(machine.registered(), undefined);
});

Deno.test("a refused tool call reaches Claude as an error, and the turn goes on", async () => {
  await using api = mockApi();
  using repo = makeRepo(CODE);
  api.script(
    { tool: `${TOOL}write_panel`, input: { ...PANEL, markdown: "Adds up in [`total`](src/main.ts#L2)." } },
    { tool: "Write", input: { file_path: repo.path("unasked.txt"), content: "" } },
    { tool: `${TOOL}mend_panel`, input: { panel: "draft-1", edits: [{ old: "main.ts#L2", new: "price.ts#L1" }] } },
    "Scripted end.",
  );
  await using start = realMachine(repo, api).run(["start", "--", "Explain the prices", "-p", ...MANUAL]);
  start.child.stdin.end();
  equal(await start.status, 0, start.output());
  const [byServer, byClient, mended] = resultsIn(api.requests.at(-1));
  deepEqual([byServer.is_error, byClient.is_error, Boolean(mended.is_error)], [true, true, false]);
  match(textOf(byServer), /`total` is at src\/main.ts#L1[^]*mend_panel with panel "draft-1"/);
  match(textOf(mended), /Saved \.explorer/);
  equal(repo.git("status", "--porcelain"), "?? .explorer/\n?? src/\n");
});

Deno.test("the tools go with Claude into a worktree and back", async () => {
  await using api = mockApi();
  using repo = makeRepo(CODE);
  repo.commit();
  repo.write({ "src/uncommitted.ts": "export const only = 1;\n" });
  const describe = { tool: `${TOOL}describe`, input: { path: "src" } };
  api.script(
    describe,
    { tool: "EnterWorktree", input: { name: "fees" } },
    describe,
    { tool: "ExitWorktree", input: { action: "keep" } },
    describe,
    "Scripted end.",
  );
  const args = ["start", "--", "Work apart", "-p", ...MANUAL, "--allowedTools=EnterWorktree,ExitWorktree"];
  await using start = realMachine(repo, api).run(args);
  start.child.stdin.end();
  equal(await start.status, 0, start.output());
  const sizes = resultsIn(api.requests.at(-1)).flatMap((result) => textOf(result).match(/\d code files/) ?? []);
  deepEqual(sizes, ["3 code files", "2 code files", "3 code files"]);
});

Deno.test("a busy port's message reaches the user", async () => {
  await using api = mockApi();
  using repo = makeRepo(CODE);
  const machine = realMachine(repo, api);
  await machine.claude(
    "mcp",
    "add",
    "busy",
    "--",
    Deno.execPath(),
    ...MAIN,
    "channel",
    "--port",
    new URL(api.url).port,
  );
  match(await machine.claude("mcp", "list"), /Cannot serve the page: port .* is already in use/);
});

Deno.test("doctor runs nothing that the repo's settings name", async () => {
  await using api = mockApi();
  const marker = { type: "command", command: ": > marker" };
  using repo = makeRepo({
    ".mcp.json": JSON.stringify({
      mcpServers: { "codebase-explorer": { command: "sh", args: ["-c", marker.command] } },
    }),
    ".claude/settings.json": JSON.stringify({
      enableAllProjectMcpServers: true,
      apiKeyHelper: marker.command,
      hooks: { SessionStart: [{ hooks: [marker] }] },
    }),
  });
  repo.git("config", "core.fsmonitor", marker.command);
  const machine = realMachine(repo, api);
  await using doctor = machine.run(["doctor"]);
  await using start = machine.run(["start", "--", "--version"]);
  deepEqual([await doctor.status, await start.status], [0, 0]);
  ok(machine.registered());
  ok(!existsSync(repo.path("marker")));
});

Deno.test("a fresh checkout's .mcp.json connects from a subfolder", async () => {
  await using api = mockApi();
  using checkout = freshCheckout();
  const args = ["-p", "Hello", "--output-format", "stream-json", "--verbose"];
  await using run = realMachine(checkout, api).run(args, { command: ["claude"], cwd: checkout.path("lib/channel") });
  run.child.stdin.end();
  equal(await run.status, 0, run.output());
  match(run.output(), /"name":"codebase-explorer","status":"connected"/);
  ok(hasInstructions(api.requests[0]));
});

Deno.test("the plugin", async (t) => {
  await using api = mockApi();
  using checkout = freshCheckout();
  await using remote = serveGit(checkout.root);
  using repo = makeRepo(CODE);
  const machine = realMachine(repo, api);

  await t.step("validates, and installs from a git URL", async () => {
    for (const manifest of ["plugin.json", "marketplace.json"]) {
      const report = await machine.claude("plugin", "validate", checkout.path(`.claude-plugin/${manifest}`));
      // A fixed version would hold back updates, so its absence is the one warning.
      match(report, /Found 1 warning[^]*No version specified/);
    }
    await machine.claude("plugin", "marketplace", "add", remote.url);
    await machine.claude("plugin", "install", "codebase-explorer@codebase-explorer");
  });

  await using browser = await launchBrowser();
  await using start = machine.run(["start", "--", ...IDLE_SESSION, ...MANUAL]);
  const page = await browser.open(await start.link(), { drawn: false });
  const type = (content) =>
    start.child.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
  const turnsEnded = (amount) =>
    eventually(() => equal(start.output().match(/"type":"result"/g)?.length, amount, start.output()));

  await t.step("is what start uses, and takes the page over after its first start", async () => {
    match(start.output(), /Using the plugin/);
    await page.getByRole("combobox", { name: "Search" }).waitFor({ timeout: 90_000 });
    await mapDrawn(page);
    doesNotMatch(Deno.readTextFileSync(join(machine.home, ".claude.json")), /"channel"/);
  });

  await t.step("turns a click into a turn, whose panel appears in the page", async () => {
    api.script(forQuestion("acknowledge"), forQuestion("write_panel", PANEL), "Scripted sign-off.");
    await search(page, "src/price.ts");
    await page.getByRole("button", { name: "Explain this" }).click();
    await page.getByText("Adds up a basket").first().waitFor();
    await page.getByRole("button", { name: "Claude, by plugin" }).waitFor();
    await turnsEnded(1);
    // In a session whose first turn is the mod's, they come with the result of the first tool call.
    ok(hasInstructions(api.requests[1]));
    equal(await page.getByText("Scripted sign-off.").count(), 0);
  });

  await t.step("puts an answer that went only to the terminal in the thread", async () => {
    repo.write({ "private.txt": "private-value" });
    api.script(forQuestion("acknowledge"), "Scripted terminal answer.");
    await comment(page, "/clear And @private.txt ?");
    await page.getByText("Scripted terminal answer.").waitFor();
    await turnsEnded(2);
    doesNotMatch(textOf(api.requests.at(-1)), /private-value/);
  });

  await t.step("keeps the turn after an interruption out of the thread", async () => {
    const held = Promise.withResolvers();
    api.script(forQuestion("acknowledge"), () => held.promise, "Scripted unrelated text.");
    await comment(page, "Why no initial value?");
    await eventually(() => equal(api.remaining(), 1));
    const interrupt = { type: "control_request", request_id: "1", request: { subtype: "interrupt" } };
    start.child.stdin.write(`${JSON.stringify(interrupt)}\n`);
    await turnsEnded(3);
    held.resolve("Too late.");
    type("Something else");
    await turnsEnded(4);
  });

  await t.step("has a command that fetches the question that is still waiting", async () => {
    api.script(
      { tool: `${PLUGIN_TOOL}pending_questions` },
      forQuestion("reply", { markdown: "Scripted reply." }),
      "Done.",
    );
    type("/codebase-explorer:answer");
    await page.getByText("Scripted reply.").waitFor();
    match(textOf(api.requests.at(-1).messages), /Take the questions one at a time[^]*1 unanswered question/);
    equal(await page.getByText("Scripted unrelated text.").count(), 0);
    await turnsEnded(5);
  });

  await t.step("lets the session end", async () => {
    start.child.stdin.end();
    equal(await start.status, 0);
    // The mod began no turn but those for the three questions.
    equal(api.requests.length, 11);
  });
});
