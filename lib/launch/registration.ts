import { homedir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { parseJson } from "../protocol/parse.ts";
import { mainWorkTree, type Repo } from "../repo/mod.ts";
import type { ClaudeCode } from "./claude_code.ts";
import { denoCommand, NAME } from "./commands.ts";
import type { Platform } from "./programs.ts";

const serverSchema = z.object({ command: z.string().default(""), args: z.array(z.string()).default([]) });

/** Only our own entry is looked at, so that another server's shape cannot hide it. */
const scopeSchema = z.object({ mcpServers: z.object({ [NAME]: serverSchema.optional() }).optional() });
const configSchema = scopeSchema.extend({ projects: z.record(z.string(), scopeSchema).optional() });

export const REMOVE_ARGUMENTS = ["mcp", "remove", "--scope", "local", NAME];

interface Registration {
  scope: "local" | "project" | "user";
  command: string[];
}

/** Claude Code reports its own broken files; to us they hold no registration. */
function readConfig(path: string): Promise<z.infer<typeof configSchema>> {
  return Deno.readTextFile(path).then((text) => parseJson(configSchema, text, `read ${path}`)).catch(() => ({}));
}

/** The registration that Claude Code would use in a repo. Its files are read, since asking it starts the server. */
export async function findRegistration(repo: Repo, os: Platform = Deno.build.os): Promise<Registration | undefined> {
  const config = await readConfig(join(Deno.env.get("CLAUDE_CONFIG_DIR") ?? homedir(), ".claude.json"));
  // Claude Code keeps local scope under the git root, which for a linked work tree is the main one's.
  const key = await mainWorkTree(repo).catch(() => repo.root);
  const shared = join(repo.root, ".mcp.json");
  const isFile = await Deno.stat(shared).then(({ isFile }) => isFile, () => false);
  const scopes = [
    ["local", config.projects?.[os === "windows" ? key.replaceAll("\\", "/") : key]],
    ["project", isFile ? await readConfig(shared) : undefined],
    ["user", config],
  ] as const;
  for (const [scope, entries] of scopes) {
    const server = entries?.mcpServers?.[NAME];
    if (server) return { scope, command: [server.command, ...server.args] };
  }
}

/** Makes the repo's local registration run this install's bare `channel`, and says whether that changed anything. */
export async function register(claude: ClaudeCode, repo: Repo): Promise<boolean> {
  const command = denoCommand("channel");
  if (isDeepStrictEqual(await findRegistration(repo), { scope: "local", command })) return false;
  const add = (): Promise<string> =>
    claude.run("mcp", "add", "--env", "DENO_NO_UPDATE_CHECK=1", "--scope", "local", NAME, "--", ...command);
  await add().catch(async (error) => {
    // `mcp add` never replaces an entry. If there was none to remove, its own reason is the one to give.
    await claude.run(...REMOVE_ARGUMENTS).catch(() => Promise.reject(error));
    await add();
  });
  return true;
}

/** Removes the repo's local registration, and says whether there was one. */
export async function unregister(claude: ClaudeCode, repo: Repo): Promise<boolean> {
  if ((await findRegistration(repo))?.scope !== "local") return false;
  await claude.run(...REMOVE_ARGUMENTS);
  return true;
}
