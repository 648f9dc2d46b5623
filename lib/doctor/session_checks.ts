import type { Obstacle } from "../protocol/conversation.ts";
import type { Repo } from "../repo/mod.ts";
import { channelFindings } from "./channel_checks.ts";
import { versionFinding } from "./claude_checks.ts";

/** What `doctor` would say of the Claude Code that spawned this process, whose environment this one has. */
export function sessionObstacles(
  repo: Repo,
  hasPlugin: boolean,
  client?: { name: string; version: string },
): Obstacle[] {
  const tooOld = client?.name === "claude-code" ? versionFinding(client.version) : undefined;
  return [...tooOld ? [tooOld] : [], ...channelFindings(repo, hasPlugin)]
    .flatMap((finding) => finding.status === "ok" ? [] : [{ message: finding.message, fix: finding.fix }]);
}
