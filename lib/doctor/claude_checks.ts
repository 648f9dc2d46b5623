import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { type ClaudeCode, claudeHome, type Plugin } from "../launch/claude_code.ts";
import { startLine } from "../launch/commands.ts";
import { commandLine, findProgram } from "../launch/programs.ts";
import { findRegistration, REMOVE_ARGUMENTS } from "../launch/registration.ts";
import type { Repo } from "../repo/mod.ts";
import { fail, type Finding, ok, warn } from "./finding.ts";

/** The first version of Claude Code with each feature, oldest first. */
const FEATURES = [
  ["2.1.80", "channels"],
  ["2.1.81", "the permission relay"],
  ["2.1.128", "channels with a Console key"],
  ["2.1.287", "the plugin's mod"],
];

/** What a version of Claude Code is too old for, if anything. */
export function versionFinding(version: string): Finding | undefined {
  const missing = FEATURES.filter(([first]) => version.localeCompare(first, "en", { numeric: true }) < 0);
  if (missing.length === 0) return undefined;
  const features = missing.map(([first, feature]) => `${feature} (${first})`).join(", ");
  const report = missing.length === FEATURES.length ? fail : warn;
  return report(`Version ${version} is too old for ${features}.`, "Run: claude update");
}

export async function checkVersion(claude: ClaudeCode | undefined): Promise<Finding[]> {
  if (!claude) {
    return [fail('There is no "claude" on PATH, so only the map and queries work.', "Install Claude Code.")];
  }
  const version = (await claude.run("--version")).match(/\d+\.\d+\.\d+/)?.[0];
  if (!version) return [warn(`${claude.program} gives no version.`, "Check that it is Claude Code.")];
  return [versionFinding(version) ?? ok(`Version ${version}, at ${claude.program}.`)];
}

function checkPlugin({ id, installPath }: Plugin): Finding {
  if (!findProgram("node")) {
    return fail(`The plugin ${id} starts with "node", which is not on PATH.`, "Install Node 20 or later.");
  }
  const data = join(claudeHome(), "plugins", "data", id.replace(/[^\w-]/g, "-"));
  if (!installPath || existsSync(join(data, "builds"))) {
    return ok(`The plugin ${id} provides the server.`);
  }
  return warn(
    `The plugin ${id} has yet to install its libraries. It does so at its next start, which needs the network.`,
    `To do it now and see any error, run: ${
      commandLine(["node", join(installPath, "launcher", "plugin.js"), data, "--version"])
    }`,
  );
}

export async function checkRegistration(repo: Repo, plugin: Plugin | undefined): Promise<Finding[]> {
  const registration = await findRegistration(repo);
  if (plugin && !registration) return [checkPlugin(plugin)];
  const start = `Run: ${startLine(repo)}`;
  if (!registration) return [warn("The server is not registered for this repo, and the plugin is not enabled.", start)];
  const { scope, command } = registration;
  if (plugin) {
    const remove = commandLine(["claude", ...REMOVE_ARGUMENTS.map((word) => word === "local" ? scope : word)]);
    return [
      checkPlugin(plugin),
      warn(`A second server is registered in ${scope} scope.`, `Run in the repo: ${remove}`),
    ];
  }
  const [program, ...args] = command;
  const gone = findProgram(program) ? args.find((arg) => isAbsolute(arg) && !existsSync(arg)) : program;
  if (gone !== undefined) return [fail(`The registration in ${scope} scope needs "${gone}", which is gone.`, start)];
  return [ok(`Registered in ${scope} scope: ${commandLine(command)}`)];
}
