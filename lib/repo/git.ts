import type { Repo } from "./repo.ts";

/** Keeps git from running programs that the repo's own settings name. */
const INERT = ["--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null"];

/** Runs git in the repo. Use only commands that run no filter: never `status`, a work-tree `diff` or `ls-files -m`. */
export async function git(repo: Repo, args: string[]): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command("git", { args: [...INERT, ...args], cwd: repo.root })
    .output();
  if (!success) throw new Error(`Cannot run git ${args[0]}: ${new TextDecoder().decode(stderr).trim()}`);
  return new TextDecoder().decode(stdout);
}
