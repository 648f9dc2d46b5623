import { deepEqual, doesNotMatch, equal, match, notEqual, ok, rejects } from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { launchBrowser, mapDrawn } from "../support/browser.ts";
import { linkCatcher } from "../support/claude.ts";
import { MAIN } from "../support/cli.ts";
import { makeRepo, PROJECT } from "../support/repos.ts";
import { connectPage, redeem } from "../support/socket.ts";
import { eventually } from "../support/wait.ts";
import { CODE, connectServer, isRunning, makeMachine, PLUGIN } from "./support.ts";

const LAUNCHER = ["node", join(PROJECT, "launcher", "codebase-explorer.js")];
const CHANNEL = { command: Deno.execPath(), args: [...MAIN, "channel"] };
const relays = ({ client }) => "claude/channel/permission" in client.getServerCapabilities().experimental;

Deno.test("start registers a bare channel, launches Claude Code and ends with its status", async () => {
  using repo = makeRepo(CODE);
  const machine = makeMachine(repo);
  await using start = machine.run(["start", "--", "--model", "opus", "a prompt"], { cwd: repo.path("src") });
  const { args, cwd } = await start.launched();
  deepEqual(args, [
    "--dangerously-load-development-channels",
    "server:codebase-explorer",
    "--allowedTools=mcp__codebase-explorer",
    "--model",
    "opus",
    "a prompt",
  ]);
  equal(cwd, repo.root);
  deepEqual(machine.registered(), CHANNEL);
  start.child.stdin.end("7");
  equal(await start.status, 7);
  match(start.output(), /Registered the MCP server.*\n.*claude mcp remove --scope local codebase-explorer/);
  equal(repo.git("status", "--porcelain", "--ignored"), "?? src/\n");

  await using again = machine.run([]);
  await again.launched();
  equal(machine.calls().filter(({ args }) => args[0] === "mcp").length, 1);
});

Deno.test("start replaces a registration that names another install", async () => {
  using repo = makeRepo(CODE);
  const machine = makeMachine(repo);
  const mcpServers = { "codebase-explorer": { command: "/gone/deno" }, other: { type: "http", url: "x" } };
  machine.set(".claude.json", { projects: { [repo.root]: { mcpServers } } });
  await using start = machine.run([]);
  await start.launched();
  deepEqual(machine.registered(), CHANNEL);
});

Deno.test("the link works while Claude Code's dialog is up, and its page may approve tools", async () => {
  using repo = makeRepo(CODE);
  const machine = makeMachine(repo);
  await using start = machine.run(["start", "--relay-permissions"]);
  const launch = await start.launched();
  const link = await start.link();
  ok(!JSON.stringify(launch).includes(new URL(link).hash.replace("#code=", "")));

  await using browser = await launchBrowser();
  const page = await browser.open(link, { drawn: false });
  await page.getByRole("heading", { name: "Waiting for Claude Code" }).waitFor();
  // The link was in the browser's arguments, where other users can read it.
  await eventually(() => notEqual(page.url(), link));
  await using server = await connectServer(machine.registered(), launch);
  await mapDrawn(page);
  equal((await redeem(link)).status, 401);
  const params = { request_id: "abcde", tool_name: "Bash", description: "List", input_preview: "ls" };
  await server.client.notification({ method: "notifications/claude/channel/permission_request", params });
  await page.getByRole("button", { name: "Allow" }).click();
  equal((await server.heard("notifications/claude/channel/permission")).params.behavior, "allow");
});

Deno.test("only one process gets the launch's link, and a plain claude gets nothing of the launch", async () => {
  using repo = makeRepo(CODE);
  using other = makeRepo(CODE);
  const machine = makeMachine(repo);
  const { program, links } = linkCatcher(repo);
  await using start = machine.run(["start", "--relay-permissions"], { env: { BROWSER: program } });
  const launch = await start.launched();
  doesNotMatch(start.output(), /http:/);
  const [link] = links();
  const { port } = new URL(link);
  // A connection that a browser opened ahead of need must not hold up the handover.
  using _idle = await Deno.connect({ hostname: "127.0.0.1", port: Number(port) });
  const portOf = async (server) => await server.call("open_explorer").then(() => new URL(links().at(-1)).port);

  await using elsewhere = await connectServer(CHANNEL, { cwd: other.root, env: launch.env });
  await using plain = await connectServer(CHANNEL, { cwd: repo.root, env: { ...machine.env, BROWSER: program } });
  deepEqual([relays(elsewhere), relays(plain), (await redeem(link)).status], [false, false, 503]);
  {
    await using first = await connectServer(CHANNEL, launch);
    await using nested = await connectServer(CHANNEL, launch);
    deepEqual(links(), [link]);
    equal(await portOf(first), port);
    notEqual(await portOf(nested), port);
    equal((await redeem(link)).status, 200);
  }
  await using restarted = await connectServer(CHANNEL, launch);
  deepEqual([relays(restarted), await portOf(restarted), (await redeem(link)).status], [true, port, 401]);
});

Deno.test("start on a folder below the git root explores that folder", async () => {
  using repo = makeRepo(CODE);
  const machine = makeMachine(repo);
  await using start = machine.run(["start", "--repo", "src"]);
  await using server = await connectServer(CHANNEL, await start.launched());
  equal(relays(server), false);
  await using page = await connectPage(await start.link());
  const { repo: { root }, launchCommand } = await page.latest("hello");
  equal(root, repo.path("src"));
  match(launchCommand, /^cd \S+src && claude --dangerously-load-development-channels server:codebase-explorer /);
});

Deno.test("with the plugin, start leaves one server and hands the launch to it", async () => {
  using repo = makeRepo(CODE);
  const machine = makeMachine(repo);
  machine.set("plugins", [{ id: "codebase-explorer@skills-dir", enabled: true }, {
    ...PLUGIN,
    id: "codebase-explorer@ours",
  }]);
  machine.set(".claude.json", { projects: { [repo.root]: { mcpServers: { "codebase-explorer": CHANNEL } } } });
  await using start = machine.run([]);
  const launch = await start.launched();
  deepEqual(launch.args.slice(1), [
    "plugin:codebase-explorer@ours",
    "--allowedTools=mcp__plugin_codebase-explorer_codebase-explorer",
  ]);
  equal(machine.registered(), undefined);
  await using _ofTheRepo = await connectServer(CHANNEL, launch);
  equal((await redeem(await start.link())).status, 503);
  await using _ofThePlugin = await connectServer({ ...CHANNEL, args: [...CHANNEL.args, "--plugin"] }, launch);
  equal((await redeem(await start.link())).status, 200);
});

Deno.test("a busy port or a refused registration is explained, and nothing is launched", async () => {
  using repo = makeRepo(CODE);
  const machine = makeMachine(repo);
  using taken = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const port = ["--port", String(taken.addr.port)];
  for (const command of ["start", "channel"]) {
    await using busy = machine.run([command, ...port]);
    equal(await busy.status, 1);
    match(busy.output(), /^Cannot serve the page: port \d+ is already in use/);
  }
  const connecting = connectServer({ ...CHANNEL, args: [...CHANNEL.args, ...port] }, {
    cwd: repo.root,
    env: machine.env,
  });
  await rejects(connecting, /port \d+ is already in use/);
  deepEqual(machine.calls(), []);

  machine.set("refusal", "blocked by policy");
  await using refused = machine.run([]);
  equal(await refused.status, 1);
  equal(refused.output(), 'Cannot run "claude mcp add": blocked by policy\n');
});

Deno.test("without claude, start serves the map, and never runs a claude that the repo brings", async () => {
  using repo = makeRepo({ ...CODE, claude: "#!/bin/sh\n: > marker\n" });
  Deno.chmodSync(repo.path("claude"), 0o755);
  const machine = makeMachine(repo, { claude: false });
  await using start = machine.run([], { env: { PATH: `.:${machine.tools}` } });
  await using page = await connectPage(await start.link());
  match(start.output(), /There is no "claude" on PATH/);
  ok(!existsSync(repo.path("marker")));

  const { launchCommand } = await page.latest("hello");
  await using again = machine.run(["-c", `exec ${launchCommand}`], { command: ["sh"], cwd: repo.scratch });
  await again.link();
  match(again.output(), new RegExp(`Exploring ${repo.root} `));
});

Deno.test("npm start explores the folder it was typed in, and Claude gets none of npm's environment", async () => {
  using repo = makeRepo(CODE);
  const machine = makeMachine(repo);
  await using start = machine.run(["start", "--prefix", PROJECT], { command: ["npm"] });
  const { cwd, env } = await start.launched();
  start.child.stdin.end();
  equal(cwd, repo.root);
  deepEqual(Object.keys(env).filter((name) => name.startsWith("npm_")), []);
  ok(!env.PATH.includes(PROJECT), env.PATH);
  equal(await start.status, 0);
});

for (const signal of ["SIGTERM", "SIGINT", "SIGKILL"]) {
  Deno.test(`${signal} to the launcher leaves no process`, async () => {
    using repo = makeRepo(CODE);
    const machine = makeMachine(repo);
    await using start = machine.run([], { command: LAUNCHER });
    const { pid } = await start.launched();
    start.child.kill(signal);
    // Its streams close only once Deno and Claude Code, which share them, have gone too.
    await start.status;
    await eventually(() => ok(!isRunning(pid)));
  });
}
