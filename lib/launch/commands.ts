import { realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { PRODUCT_ROOT, type Repo } from "../repo/mod.ts";
import { commandLine, findProgram, type Platform } from "./programs.ts";
import { denoArguments } from "../../launcher/deno_arguments.js";

/** The command, the MCP server, the plugin and its marketplace all have this name. */
export const NAME = manifest.name;

export const PLUGIN_ID = `${NAME}@${NAME}`;

/** Runs this install from any folder with no launcher in between. */
export function denoCommand(...args: string[]): string[] {
  const config = join(PRODUCT_ROOT, "deno.json");
  return [Deno.execPath(), ...denoArguments(config, fileURLToPath(Deno.mainModule)), ...args];
}

/** The shortest line that starts this install on a repo. */
export function startLine(repo: Repo): string {
  const args = ["start", repo.root];
  const launcher = join(PRODUCT_ROOT, basename(PRODUCT_ROOT) === "dist" ? ".." : ".", "launcher", `${NAME}.js`);
  const onPath = findProgram(NAME);
  // npm and npx put node_modules/.bin on the PATH of their own scripts only.
  if (onPath && !onPath.includes("node_modules") && realpathSync(onPath) === launcher) {
    return commandLine([NAME, ...args]);
  }
  return commandLine(findProgram("node") ? ["node", launcher, ...args] : denoCommand(...args));
}

/** Claude Code's arguments for loading our server as a channel, with its tools allowed and no others. */
export function channelArguments(plugin: string | undefined): string[] {
  return [
    "--dangerously-load-development-channels",
    plugin ? `plugin:${plugin}` : `server:${NAME}`,
    // Both options take lists. With "=" this one ends both, so a prompt that follows is not taken for a tool.
    `--allowedTools=mcp__${plugin ? `plugin_${NAME}_${NAME}` : NAME}`,
  ];
}

/** Restarts the Claude Code that spawned this process as a channel, and takes up where the user was. */
export function claudeLine(plugin: string | undefined, os: Platform = Deno.build.os): string {
  const prompt = "Open the explorer and answer its pending questions";
  const commands = [["cd", Deno.cwd()], ["claude", ...channelArguments(plugin), prompt]];
  // The PowerShell that comes with Windows has no `&&`.
  return commands.map((words) => commandLine(words, os)).join(os === "windows" ? "; " : " && ");
}
