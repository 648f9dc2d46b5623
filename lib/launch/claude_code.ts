import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { constants, homedir } from "node:os";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
// @ts-types="@types/cross-spawn"
import spawn from "cross-spawn";
import * as z from "zod";
import { parseJson } from "../protocol/parse.ts";
import { PRODUCT_ROOT } from "../repo/mod.ts";
import { NAME } from "./commands.ts";
import { commandLine, findProgram } from "./programs.ts";
import { onSignal } from "./shutdown.ts";

const TIMEOUT_MS = 30_000;

const pluginsSchema = z.array(z.object({ id: z.string(), enabled: z.boolean(), installPath: z.string().optional() }));

export type Plugin = z.infer<typeof pluginsSchema>[number];

/** Where Claude Code keeps the user's settings and plugins. */
export function claudeHome(): string {
  return Deno.env.get("CLAUDE_CONFIG_DIR") ?? join(homedir(), ".claude");
}

/** The user's own environment. What `npm start` adds would give Claude our `tsc` and our npm settings. */
function userEnvironment(): Record<string, string> {
  const env = Deno.env.toObject();
  if (!env.npm_lifecycle_event) return env;
  const kept = Object.entries(env).filter(([name]) => !/^(npm_.*|INIT_CWD)$/.test(name)).map(([name, value]) => [
    name,
    /^path$/i.test(name)
      ? value.split(delimiter).filter((path) => !path.startsWith(PRODUCT_ROOT)).join(delimiter)
      : value,
  ]);
  return Object.fromEntries(kept);
}

async function exitStatus(child: ChildProcess): Promise<number> {
  await once(child, "exit");
  return child.exitCode ?? 128 + constants.signals[child.signalCode ?? "SIGTERM"];
}

/**
 * The `claude` command in one folder. `mcp list` and `mcp get` are never used: they start the repo's own servers.
 * cross-spawn is for Windows, where npm installs it as a batch file.
 */
export class ClaudeCode {
  private constructor(readonly program: string, readonly folder: string) {}

  static find(folder: string): ClaudeCode | undefined {
    const program = findProgram("claude");
    return program === undefined ? undefined : new ClaudeCode(program, folder);
  }

  /** The output of a subcommand that must succeed. */
  async run(...args: string[]): Promise<string> {
    const child = spawn(this.program, args, {
      cwd: this.folder,
      stdio: ["ignore", "pipe", "pipe"],
      timeout: TIMEOUT_MS,
    });
    const [status, ...output] = await Promise.all([
      exitStatus(child),
      ...[child.stdout, child.stderr].map((stream) => stream ? text(stream) : ""),
    ]);
    if (status === 0) return output[0];
    const reason = output.join("").trim() || `its exit status was ${status}`;
    throw new Error(`Cannot run "${commandLine(["claude", ...args.slice(0, 2)])}": ${reason}`);
  }

  /** Our plugin, if it is enabled here. Versions that cannot list plugins as JSON have no channels either. */
  async plugin(): Promise<Plugin | undefined> {
    const plugins = await this.run("plugin", "list", "--json")
      .then((json) => parseJson(pluginsSchema, json, "list the plugins")).catch(() => []);
    // A repo can ship a plugin of any name in its skills folder.
    return plugins.find(({ id, enabled }) => enabled && id.startsWith(`${NAME}@`) && id !== `${NAME}@skills-dir`);
  }

  /** Gives it the terminal until it ends, and returns its exit status. */
  launch(args: string[], variables: Record<string, string>): Promise<number> {
    const env = { ...userEnvironment(), ...variables };
    const child = spawn(this.program, args, { cwd: this.folder, stdio: "inherit", env });
    onSignal((signal) => {
      // A terminal sends Ctrl-C to Claude Code by itself.
      if (signal !== "SIGINT" || !Deno.stdin.isTerminal()) child.kill(signal);
    });
    return exitStatus(child);
  }
}
