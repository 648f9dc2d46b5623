import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { managedFolder } from "../../lib/doctor/channel_checks.ts";
import { browserCommand } from "../../lib/launch/browser.ts";
import { claudeLine } from "../../lib/launch/commands.ts";
import { commandLine, findProgram } from "../../lib/launch/programs.ts";
import { endingsOn } from "../../lib/launch/shutdown.ts";
import { makeRepo } from "../support/repos.ts";
import { CODE, makeMachine } from "./support.ts";

Deno.test("a printed command suits the platform's shell", () => {
  const words = ["C:\\Program Files\\node.exe", "start", "C:\\it's $here", "--port", "@a"];
  equal(commandLine(words, "windows"), "& 'C:\\Program Files\\node.exe' start 'C:\\it''s $here' --port '@a'");
  equal(commandLine(["node", "it's $here"], "darwin"), "node 'it'\\''s $here'");
  match(claudeLine(undefined, "linux"), / && claude /);
  match(claudeLine(undefined, "windows"), /; claude /);
  doesNotMatch(claudeLine(undefined, "windows"), /&&/);
});

Deno.test("each platform has its opener, signals, program names and managed settings", () => {
  deepEqual(browserCommand("darwin", {}), ["open"]);
  equal(browserCommand("windows", {})[0], "rundll32");
  equal(browserCommand("linux", { WSL_DISTRO_NAME: "Debian" })[0], "rundll32.exe");
  deepEqual(browserCommand("linux", { DISPLAY: ":0" }), ["xdg-open"]);
  for (const os of ["darwin", "windows", "linux"]) equal(browserCommand(os, { SSH_CONNECTION: "1" }), undefined);
  deepEqual(endingsOn("windows"), ["SIGINT", "SIGBREAK"]);
  deepEqual(endingsOn("darwin"), ["SIGINT", "SIGTERM", "SIGHUP"]);
  deepEqual(["windows", "darwin", "linux"].map(managedFolder), [
    "C:\\Program Files\\ClaudeCode",
    "/Library/Application Support/ClaudeCode",
    "/etc/claude-code",
  ]);
  using repo = makeRepo({}, { git: false });
  writeFileSync(repo.path("claude.cmd"), "", { mode: 0o755 });
  equal(findProgram(repo.path("claude"), "windows"), repo.path("claude.cmd"));
  equal(findProgram(repo.path("claude"), "linux"), undefined);
});

Deno.test("the repo can be the first argument, with or without the command", async () => {
  using repo = makeRepo(CODE);
  const machine = makeMachine(repo, { claude: false });
  for (const args of [["repo"], ["start", "./repo", "--map-only"]]) {
    await using start = machine.run(args, { cwd: repo.scratch });
    await start.link();
    match(start.output(), new RegExp(`Exploring ${RegExp.escape(repo.root)} `));
  }
  for (const [args, status, message] of [[["grpah"], 2, /Unknown command/], [["./gone"], 1, /no such folder/]]) {
    await using wrong = machine.run(args);
    equal(await wrong.status, status);
    match(wrong.output(), message);
  }
});
