import { Explorer } from "../explorer.ts";
import { ClaudeCode } from "../launch/claude_code.ts";
import { messageOf } from "../text/words.ts";
import type { Repo } from "../repo/mod.ts";
import { checkChannels } from "./channel_checks.ts";
import { checkRegistration, checkVersion } from "./claude_checks.ts";
import { fail, type Finding } from "./finding.ts";
import { checkBrowser, checkCompiler, checkImports, checkState } from "./local_checks.ts";

export type Check = Finding & { name: string };

const REINSTALL = "Install codebase-explorer again, with its optional dependencies.";

/** Runs every check. One that throws is a failure with its own fix, and the others still run. */
export async function diagnose(repo: Repo): Promise<Check[]> {
  using explorer = new Explorer(repo);
  const claude = ClaudeCode.find(repo.root);
  const plugin = claude?.plugin();
  const checks: [name: string, run: () => Promise<Finding[]> | Finding[], fixIfThrown: string][] = [
    ["Claude Code", () => checkVersion(claude), "Install Claude Code again."],
    ["Registration", async () => checkRegistration(repo, await plugin), 'Run "start" to register the server again.'],
    ["Channels", async () => checkChannels(repo, await plugin), "Check Claude Code's settings files."],
    ["Compiler", () => checkCompiler(explorer), REINSTALL],
    ["Browser", checkBrowser, "Set BROWSER to a program that opens a link."],
    ["State", () => checkState(repo), "Set XDG_STATE_HOME to a folder that you can write to."],
    ["Imports", () => checkImports(explorer), 'Check that "git ls-files" works in the repo, or name a smaller --repo.'],
  ];
  const results = await Promise.all(checks.map(async ([name, run, fix]) => {
    const findings = await Promise.try(run).catch((error) => [fail(messageOf(error), fix)]);
    return findings.map((finding) => ({ name, ...finding }));
  }));
  return results.flat();
}
