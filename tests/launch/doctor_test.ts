import { deepEqual, doesNotMatch, equal, match, ok } from "node:assert/strict";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { obstacles } from "../../lib/doctor/channel_checks.ts";
import { makeRepo } from "../support/repos.ts";
import { CODE, makeMachine, PLUGIN } from "./support.ts";

async function doctor(machine, options?) {
  await using run = machine.run(["doctor", "--json"], options);
  const status = await run.status;
  const { checks } = JSON.parse(run.output());
  const said = (name) =>
    checks.filter((check) => check.name === name).map(({ status, message, fix }) => `${status}: ${message} ${fix}`)
      .join("\n");
  return { status, checks, said };
}

const registering = (root, server) => ({ projects: { [root]: { mcpServers: { "codebase-explorer": server } } } });

Deno.test("doctor passes a sound set-up, also in a linked work tree, and starts no server", async () => {
  using repo = makeRepo(CODE);
  repo.commit();
  repo.git("worktree", "add", "-q", "../linked");
  const machine = makeMachine(repo);
  machine.set(".claude.json", registering(repo.root, { command: "sh", args: ["-c", ": > marker"] }));
  for (const cwd of [repo.path("src"), join(repo.scratch, "linked")]) {
    const { status, checks } = await doctor(machine, { cwd, env: { BROWSER: "sh" } });
    // A managed-settings file is this computer's own, and no test can move it.
    deepEqual(checks.filter(({ status, message }) => status !== "ok" && !message.includes("managed-settings")), []);
    equal(status, 0);
  }
  deepEqual(new Set(machine.calls().map(({ args }) => args.join(" "))), new Set(["--version", "plugin list --json"]));
  ok(!existsSync(repo.path("marker")));
});

Deno.test("doctor names each fault with its fix", async () => {
  using repo = makeRepo({
    ...CODE,
    "src/broken.ts": 'import "./missing.ts";\n',
    ".claude/settings.json": '\uFEFF{"env": {"DISABLE_TELEMETRY": 1, "TOKEN": "private-value"}}\r\n',
    ".claude/settings.local.json": "{",
    file: "",
  });
  const machine = makeMachine(repo);
  machine.set("version", "2.1.9");
  machine.set(".claude.json", registering(repo.root, { command: "sh", args: ["/gone/main.ts"] }));
  const env = { CLAUDE_CODE_USE_BEDROCK: "1", BROWSER: "no-such-browser", XDG_STATE_HOME: repo.path("file") };
  const { status, checks, said } = await doctor(machine, { env });
  equal(status, 1);
  match(said("Claude Code"), /^fail: Version 2.1.9 is too old for channels.*claude update/);
  match(said("Registration"), /^fail: .*"\/gone\/main.ts", which is gone.*start \S+repo/);
  match(said("Channels"), /Cannot read .*settings.local.json/);
  match(said("Channels"), /CLAUDE_CODE_USE_BEDROCK is set in the environment.*Install the codebase-explorer plugin/);
  match(said("Channels"), /DISABLE_TELEMETRY is set in .*\.claude\/settings\.json.*Unset it/);
  match(said("Browser"), /^warn: There is no program "no-such-browser".*Set BROWSER/);
  match(said("State"), /^fail: .*Set XDG_STATE_HOME/);
  match(said("Imports"), /^warn: .*1 problem:\n.*src\/broken.ts:1 .*missing/);
  match(said("Compiler"), /^ok/);
  doesNotMatch(JSON.stringify(checks), /private-value/);
});

Deno.test("doctor checks the plugin, and warns of a second server", async () => {
  using repo = makeRepo();
  const machine = makeMachine(repo);
  machine.set("version", "2.1.200");
  machine.set("plugins", [{ ...PLUGIN, installPath: repo.scratch }]);
  machine.set(".claude.json", { mcpServers: { "codebase-explorer": { command: "sh" } } });
  mkdirSync(join(machine.home, ".claude"));
  machine.set(".claude/settings.json", { disableAllHooks: true });
  const { status, said } = await doctor(machine);
  equal(status, 0);
  match(said("Claude Code"), /^warn: Version 2.1.200 is too old for the plugin's mod \(2.1.287\)\./);
  match(
    said("Registration"),
    /yet to install its libraries.*\nwarn: .*claude mcp remove --scope user codebase-explorer/,
  );
  match(said("Channels"), /disableAllHooks in .* stops the plugin's mod/);
  match(said("Imports"), /has no code in a language that is read/);
});

Deno.test("doctor without Claude Code says so in text", async () => {
  using repo = makeRepo(CODE);
  await using run = makeMachine(repo, { claude: false }).run(["doctor"]);
  equal(await run.status, 1);
  match(run.output(), /^fail +Claude Code +There is no "claude" on PATH.*\n +Fix: Install Claude Code/);
});

Deno.test("the setting that wins is the one that counts", () => {
  const messages = (...sources) => obstacles(sources, true).map(({ message }) => message).join("\n");
  const managed = { place: "managed", managed: true };
  match(messages(managed), /managed does not enable channels/);
  equal(messages({ ...managed, channelsEnabled: true }), "");
  match(messages({ ...managed, channelsEnabled: true, allowManagedHooksOnly: true }), /^allowManagedHooksOnly/);
  equal(messages(managed, { ...managed, channelsEnabled: true }), "");
  match(messages({ ...managed, channelsEnabled: true, allowManagedModsOnly: true }), /^allowManagedModsOnly/);
  for (
    const name of ["DO_NOT_TRACK", "DISABLE_GROWTHBOOK", "CLAUDE_CODE_USE_ANTHROPIC_AWS", "CLAUDE_CODE_USE_MANTLE"]
  ) {
    match(messages({ place: "here", env: { [name]: "1" } }), new RegExp(`^${name} is set in here`));
  }
  const vertex = (value) => ({ place: value, env: { CLAUDE_CODE_USE_VERTEX: value } });
  equal(messages(vertex("0"), vertex("1")), "");
  equal(messages({ place: "project", disableAllHooks: false }, { place: "user", disableAllHooks: true }), "");
});
